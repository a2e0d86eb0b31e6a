//===- BDDTest.cpp - What only the BDD engine can do ----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Naive.h"
#include "pta/Datalog/BDDEngine.h"
#include "pta/Datalog/Evaluate.h"
#include "llvm/ADT/StringExtras.h"
#include "gtest/gtest.h"
#include <random>

using namespace llvm;
using namespace pta;
using namespace pta::datalog;

namespace {

const ExitOnError Check;
constexpr RelationId First = RelationId(0);

std::string sizeOf(const Program &Prog, Engine &Store, StringRef Name) {
  return toString(Store.count(Prog.findRelation(Name)), 10, false);
}

TEST(BDDTest, ShiftsEveryRangeInEveryOrder) {
  for (std::string Order : {"A0xB0", "B0xA0", "A0_B0", "B0_A0"})
    for (auto [From, To] : {std::pair(0, 1), std::pair(1, 0)})
      for (Value A : seq<Value>(4))
        for (Value B : seq<Value>(11))
          for (Value Extra = 0; A + Extra < 4 && B + Extra < 11; ++Extra) {
            Program Prog = parseValid("A 4\nB 11\n.bddnodes 1000\n"
                                      ".bddvarorder " +
                                      Order + "\nr (a:A, b:B, c:A)\n");
            auto Store = Check(makeBDDEngine(Prog));
            Check(Store->addShifted(
                First, {{A, A + Extra}, {B, B + Extra}, {2, 2}}, From, To));
            Check(Store->promote(First));
            Rows Wanted;
            for (Value Step = 0; Step <= Extra; ++Step)
              Wanted.push_back({A + Step, B + Step, 2});
            ASSERT_EQ(rowsOf(Prog, *Store, First), Wanted) << Order;
          }
}

// Each of 50 functions calls the next twice, which doubles its contexts.
TEST(BDDTest, NumbersAQuadrillionContexts) {
  Program Prog = parseValid("C 2305843009213693952\nM 64\n"
                            "calls (caller:M, from:C, callee:M, to:C)\n"
                            "reached (function:M, context:C)\n"
                            "last (context:C)\n"
                            "reached(0,0).\n"
                            "reached(g,d) :- reached(f,c), calls(f,c,g,d).\n"
                            "last(c) :- reached(50,c).\n");
  auto Store = Check(makeBDDEngine(Prog, {.MaxNodes = 100000}));
  for (Value F : seq<Value>(50)) {
    Value Count = Value(1) << F;
    for (Value Start : {Value(0), Count})
      Check(Store->addShifted(
          First,
          {{F, F}, {0, Count - 1}, {F + 1, F + 1}, {Start, Start + Count - 1}},
          1, 3));
  }
  Check(evaluate(Prog, *Store));
  EXPECT_EQ(sizeOf(Prog, *Store, "last"), "1125899906842624");
  EXPECT_EQ(sizeOf(Prog, *Store, "reached"), "2251799813685247");
}

// Joining formal and actual on the position alone would pair every function
// with every call.
TEST(BDDTest, PlansAsIfThereWereNoContexts) {
  Program Prog = parseValid(
      "C 2305843009213693952\nN 1000\nZ 2\n"
      "calls (from:C, site:N, to:C, callee:N)\n"
      "formal (callee:N, position:Z, v:N)\nactual (site:N, position:Z, v:N)\n"
      "flow (to:C, v:N, from:C, w:N)\n"
      "flow(d,v,c,w) :- formal(m,z,v), actual(i,z,w), calls(c,i,d,m).\n");
  auto Store = Check(makeBDDEngine(Prog));
  Value Last = 999999999999;
  for (Value N : seq<Value>(1000)) {
    Check(Store->addShifted(First, {{0, Last}, {N, N}, {N, N + Last}, {N, N}},
                            0, 2));
    for (StringRef Name : {"formal", "actual"})
      Check(Store->addRows(Prog.findRelation(Name), {N, 0, N}));
  }
  Check(evaluate(Prog, *Store, [](const RulePlan &Plan) {
    EXPECT_NE(Plan.Steps.back().Of->Relation, First);
    return Error::success();
  }));
  EXPECT_EQ(sizeOf(Prog, *Store, "flow"), "1000000000000000");
}

TEST(BDDTest, ShiftsByAnyOffsetInFewNodes) {
  Program Prog = parseValid("C 2305843009213693952\nr (x:C, y:C)\n");
  auto Store = Check(makeBDDEngine(Prog, {.MaxNodes = 4000}));
  Value Low = 987654321987654321, Count = 300000000000007, To = 123456789;
  Check(Store->addShifted(First, {{Low, Low + Count - 1}, {To, To + Count - 1}},
                          0, 1));
  Check(Store->promote(First));
  EXPECT_EQ(sizeOf(Prog, *Store, "r"), "300000000000007");
  for (Value Step : {Value(0), Count / 3, Count - 1})
    EXPECT_EQ(rowsOf(Prog, *Store, First, {Low + Step}),
              (Rows{{Low + Step, To + Step}}));
  EXPECT_EQ(rowsOf(Prog, *Store, First, {Low + Count}), Rows());
}

TEST(BDDTest, ScansAHugeRelationInOrderUntilTold) {
  Program Prog = parseValid("A 2305843009213693952\nB 3\n.bddvarorder B0_A0\n"
                            "r (a:A, b:B)\nr(_,_).\n");
  auto Store = Check(makeBDDEngine(Prog));
  Check(evaluate(Prog, *Store));
  Value Seen = 0;
  Store->scan(First, {std::nullopt, std::nullopt}, [&](ArrayRef<Value> Row) {
    return Row[0] == Seen / 3 && Row[1] == Seen % 3 && ++Seen < 500000;
  });
  EXPECT_EQ(Seen, 500000U);
}

/// Makes a relation that has no structure to share, and gives the error.
std::string exhaust(const BDDOptions &Opts) {
  Program Prog = parseValid("A 1000000\n.bddnodes 1000\nr (x:A, y:A)\n");
  auto Store = Check(makeBDDEngine(Prog, Opts));
  std::mt19937 Random;
  for (unsigned Row = 0; Row < 5000; ++Row)
    Check(Store->addRows(First, {Random() % 1000000, Random() % 1000000}));
  std::string Message = toString(Store->promote(First).takeError());
  EXPECT_EQ(Store->isExhausted(), !Message.empty());
  return Message;
}

TEST(BDDTest, StopsAtItsLimitsAndStartsAgain) {
  EXPECT_EQ(exhaust({.MaxNodes = 10000}),
            "the BDDs need more than 10000 nodes");
  EXPECT_EQ(exhaust({.MaxNodes = 0}), "the BDDs need more than 0 nodes");
  EXPECT_EQ(exhaust({.MaxSteps = 5000}), "the BDDs need more than 5000 steps");
  EXPECT_EQ(exhaust({}), "");
}

TEST(BDDTest, StopsInsideARule) {
  Program Prog = parseValid("A 1099511627776\n.bddvarorder A0_A1\n"
                            "all (x:A)\nsame (x:A0, y:A1)\n"
                            "all(_).\nsame(x,x) :- all(x).\n");
  auto Store = Check(makeBDDEngine(Prog, {.MaxNodes = 50000}));
  EXPECT_EQ(toString(evaluate(Prog, *Store)),
            "the BDDs need more than 50000 nodes");
}

TEST(BDDTest, RefusesASecondEngine) {
  Program Prog = parseValid("A 5\nr (x:A)\nr(_).\n");
  auto Store = Check(makeBDDEngine(Prog));
  EXPECT_EQ(toString(makeBDDEngine(Prog).takeError()),
            "only one BDD engine can run at a time");
  Check(evaluate(Prog, *Store));
  EXPECT_EQ(sizeOf(Prog, *Store, "r"), "5");
}

} // namespace
