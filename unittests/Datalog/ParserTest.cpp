//===- ParserTest.cpp - Tests of the Datalog parser -----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "pta/Datalog/Parser.h"
#include "pta/Datalog/Evaluate.h"
#include "pta/Datalog/Print.h"
#include "pta/Datalog/Provider.h"
#include "gmock/gmock.h"

using namespace llvm;
using namespace pta::datalog;
using testing::StartsWith;

namespace {

/// The domain Name of "a", "b" and "c", and the relation given, of the first
/// two.
class Letters final : public Provider {
  std::optional<Domain> domain(StringRef Name) override {
    if (Name != "Name")
      return std::nullopt;
    return Domain{"Name", 3, {"a", "b", "c"}};
  }
  std::vector<ProvidedAttribute> attributes(StringRef Name) override {
    if (Name != "given")
      return {};
    return {{"letter", "Name"}};
  }
  Error load(StringRef, RelationId Id, Engine &Into) override {
    return Into.addRows(Id, {0, 1});
  }
};

/// What the program prints, or its error. \p Text starts on line 5.
std::string outcome(const std::string &Text) {
  Letters Facts;
  Expected<Program> Prog =
      parseProgram(MemoryBuffer::getMemBufferCopy(
                       "N 4\nM 2\np (a:N)\ne (a:N, b:M)\n" + Text, "f"),
                   {&Facts});
  if (!Prog)
    return toString(Prog.takeError());
  std::unique_ptr<Engine> Store = makeTupleEngine(*Prog);
  cantFail(loadInputs(*Prog, *Store, &Facts));
  cantFail(evaluate(*Prog, *Store));
  std::string Printed;
  raw_string_ostream Out(Printed);
  printResults(*Prog, *Store, Out);
  return Printed;
}

TEST(ParserTest, NamesThePlaceAndCauseOfAFault) {
  const std::pair<const char *, const char *> Cases[] = {
      {"p(x) :- e(y,_).", "5:3: the rule is unsafe: variable 'x'"},
      {"p(x) :- p(x), !e(x,y).", "5:20: the rule is unsafe: variable 'y'"},
      {"p(x) :- p(x), x < y.", "5:19: the rule is unsafe: variable 'y'"},
      {"p(x) :- p(x), y = z.", "5:15: the rule is unsafe: variable 'y'"},
      {"p(x) :- e(x,_), !p(x).", "5:18: this negation cannot be stratified"},
      {"p(x) :- e(x,_), !q(x).\nq(x) :- p(x).",
       "5:18: this negation cannot be stratified: 'p' depends on the negation "
       "of 'q'"},
      {"p(x) :- e(x).", "5:9: 'e' has 2 attributes, not 1"},
      {"p(x) :- e(_,x).", "5:13: variable 'x' is of domain N, but"},
      {"p(4).", "5:3: 4 is outside domain N"},
      {"p(x) :- p(x), x = 4.", "5:19: 4 is outside domain N"},
      {"p(1x).", "5:3: expected a decimal number"},
      {"p(-1).", "5:3: expected a variable, a number"},
      {"p(\"a).", "5:3: this string has no closing quote"},
      {R"(e(0,"a"). e(0,"b"). e(0,"c").)", "5:25: domain M, whose size is 2"},
      {"p(x) :- typo(x).", "5:9: unknown relation 'typo'"},
      {".strict\nq(x) :- p(x).", "6:1: unknown relation 'q'"},
      {"p(x) :- p(x)", "5:13: expected ',' or '.'"},
      {"p(x) :- p(x), 1 < 2.", "5:17: a comparison needs a variable"},
      {"p(x) :- e(x,*).", "5:13: '*' is supported only"},
      {"!p(1).", "5:2: a head must be a positive atom"},
      {"p(1). splat", "5:7: unknown option 'splat'"},
      {"p (a:N)", "5:1: relation 'p' already exists, since f:3"},
      {"q (a:K0)", "5:6: unknown domain 'K0'"},
      {"q (a:N) output { x }", "5:16: embedded Java is not supported"},
      {"given (a:N) input", "5:1: the domains of 'given' are Name"},
      {"N 5", "5:1: domain N already has size 4"},
      {"K 0", "5:3: a domain needs at least one element"},
      {"K 2305843009213693953", "5:3: this number is more than 2^61"},
      {"K many", "5:3: expected the size of a domain"},
      {".bddvarorder N0xM0_N0", "5:20: N0 is in the order twice"},
      {".bddnodes lots", "5:11: expected a decimal number"},
      {".include", "5:9: '.include' needs an argument"},
      {".decl p", "5:2: unknown directive '.decl'"},
      {"p(1)?", "5:1: a query needs a variable"}};
  for (auto [Text, Message] : Cases)
    EXPECT_THAT(outcome(Text), StartsWith(std::string("f:") + Message)) << Text;
}

TEST(ParserTest, LimitsTheLengthOfABody) {
  std::string Rule = "p(x) :- p(x)";
  for (unsigned Count = 1; Count < 256; ++Count)
    Rule += ", p(x)";
  EXPECT_EQ(outcome(Rule + "."), "");
  EXPECT_THAT(outcome(Rule + ", p(x)."), testing::HasSubstr("at most 256"));
}

TEST(ParserTest, EveryPrefixOfAProgramRunsOrIsRefused) {
  std::string Text = "q (a:N1) printsize a<a\n.bddvarorder N0xN1\n"
                     "e(1,\"\\\"\"). q(x) :- e(x,_), \\\n !p(x), x >= 1. pri=2";
  for (size_t Length = 0; Length < Text.size(); ++Length)
    EXPECT_THAT(outcome(Text.substr(0, Length)),
                testing::AnyOf("", StartsWith("f:"), StartsWith("SIZE OF q")));
  EXPECT_EQ(outcome(Text), "SIZE OF q: 1\n");
}

TEST(ParserTest, ProvidedNamesNeedNoDeclaration) {
  std::string Query = "q(x) :- given(x), x != \"a\".\nq(x)?";
  std::string Answer = "Tuples in query@8: (1)\n  query@8(\"b\")\n";
  EXPECT_EQ(outcome("\n\n" + Query), Answer);
  EXPECT_EQ(outcome("Name 1\ngiven (x:Name1) inputtuples\n" + Query), Answer);
}

TEST(ParserTest, ANameThatIsNotProvidedMatchesNothing) {
  EXPECT_EQ(outcome("q (a:Name) printsize\nr (a:Name) printsize\n"
                    "q(\"z\"). q(x) :- given(x), given(\"z\").\n"
                    "r(x) :- given(x), !given(\"z\"), x != \"z\"."),
            "SIZE OF q: 0\nSIZE OF r: 2\n");
}

} // namespace
