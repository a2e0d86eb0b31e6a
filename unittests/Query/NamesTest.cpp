//===- NamesTest.cpp - Functions as people name them ----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "pta/Query/Names.h"
#include "pta/Facts/NamePattern.h"
#include "gmock/gmock.h"

using namespace llvm;
using namespace pta;

namespace {

struct Case {
  StringRef Symbol;
  StringRef Short;
  std::vector<StringRef> Accepted, Refused;
};

const Case Cases[] = {
    {"_ZNK2ns3BoxIiE3getEPKcj",
     "ns::Box<int>::get(char const*, unsigned int) const",
     {"get", "Box::get", " ns :: Box < int > :: get ", "::ns::Box::get",
      "get(const char *, unsigned int)", "int ns::Box<int>::get", "Box::*",
      "ns::*", "*::g?t", "get(*)", "get(char const*, *)", "Box<*>::get",
      "get(...) const", "_ZNK2ns3Box*"},
     {"et", "ox::get", "::get", "Box<long>::get", "get()", "get(const char*)",
      "ns::get", "g*", "*char*", "", "(", "<", "::", "[", "get(...) &&"}},
    {"_ZN1AD0Ev", "A::~A()", {"~A", "A::~A(void)", "A:: ~ A"}, {"A", "A::A"}},
    {"_ZN1AC2ERKS_", "A::A(A const&)", {"A", "A::A(const A &)"}, {"~A"}},
    {"_ZN1AixEi", "A::operator[](int)", {"operator []", "A::*"}, {"operator*"}},
    {"_ZN1AmlEi", "A::operator*(int)", {"A::operator*"}, {"operator[]"}},
    {"_ZN1AclEv", "A::operator()()", {"operator()", "operator ( ) ( )"}, {"A"}},
    {"_ZlsIiEvR1AT_",
     "operator<< <int>(A&, int)",
     {"operator<<", "void operator<<<int>(A&, int)"},
     {"operator<"}},
    {"_ZltIiEb1AT_", "operator< <int>(A, int)", {"operator<"}, {"operator<<"}},
    {"_ZN1AcvPN2ns1BEEv",
     "A::operator ns::B*()",
     {"operator ns::B *"},
     {"B", "A::operator ns::B"}},
    {"_Znam",
     "operator new[](unsigned long)",
     {"operator new[]", "operator new*"},
     {"operator new"}},
    {"_ZN12_GLOBAL__N_13runB5cxx11ERKNSt7__cxx1112basic_stringIcSt11char_"
     "traitsIcESaIcEEE",
     "run(std::string const&)",
     {"::run", "run(const std::string&)", "(anonymous namespace)::run"},
     {"run(std::string)"}},
    {"_ZNSaIcEC1Ev", "std::allocator<char>::allocator()", {"allocator"}, {}},
    {"_ZNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEE6appendEPKc",
     "std::string::append(char const*)",
     {"std::basic_string::append"},
     {}},
    {"_ZZ4workiENK3$_0clEv",
     "work(int)::$_0::operator()() const",
     {"work::$_0::operator()", "work::*"},
     {"work"}},
    {"_ZZ4makeIiEPKcvEN5Local1fEv",
     "make<int>()::Local::f()",
     {"Local::f", "Box<int> make<int>()::Local::f()"},
     {"make"}},
    {"_Z4callPFviE", "call(void (*)(int))", {"call(void(*)(int))"}, {}},
    {"_ZL6helperv.2", "helper()", {"_ZL6helperv"}, {"_ZL6helperv.1"}},
    {"helper.1", "helper", {"helper()", "help*", "[gh]elper"}, {"helper.2"}}};

TEST(NamesTest, AcceptsWhatPeopleType) {
  for (const Case &Each : Cases) {
    EXPECT_EQ(shortName(Each.Symbol), Each.Short);
    for (StringRef Text : {Each.Symbol, Each.Short})
      EXPECT_EQ(NamePattern(Text).match(Each.Symbol), NamePattern::Whole)
          << Text.str();
    for (StringRef Text : Each.Accepted)
      EXPECT_NE(NamePattern(Text).match(Each.Symbol), NamePattern::None)
          << Text.str();
    for (StringRef Text : Each.Refused)
      EXPECT_EQ(NamePattern(Text).match(Each.Symbol), NamePattern::None)
          << Text.str();
  }
}

TEST(NamesTest, LeavesThunksToTheirLinkageNames) {
  EXPECT_EQ(NamePattern("*::f").match("_ZThn8_N1A1fEv"), NamePattern::None);
  EXPECT_EQ(NamePattern("_ZTh*").match("_ZThn8_N1A1fEv"), NamePattern::Whole);
}

TEST(NamesTest, PrefersAWholeNameToATrailingPart) {
  BestMatches Matches("open");
  Matches.offer("_ZN4File4openEv", SymbolId(1));
  EXPECT_THAT(Matches.ids(), testing::ElementsAre(SymbolId(1)));
  Matches.offer("open", SymbolId(2));
  Matches.offer("_ZN3Dir4openEv", SymbolId(3));
  EXPECT_THAT(Matches.ids(), testing::ElementsAre(SymbolId(2)));
}

TEST(NamesTest, TellsVariantsFromOverloads) {
  EXPECT_TRUE(areVariants("_ZN1AD0Ev", "_ZN1AD2Ev"));
  EXPECT_FALSE(areVariants("_ZN1AC1Ei", "_ZN1AC1El"));
  EXPECT_FALSE(areVariants("_Z2C1v", "_Z2C2v"));
}

} // namespace
