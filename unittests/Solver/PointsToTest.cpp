//===- PointsToTest.cpp - The tiers on random programs --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "pta/Solver/PointsTo.h"
#include "Reference.h"
#include "pta/CallGraph/CallGraph.h"
#include "pta/Models/Models.h"
#include "gtest/gtest.h"

using namespace llvm;
using namespace pta;
using namespace pta::test;

static constexpr unsigned NumSeeds = 300;

static Program programOf(const RandomProgram &Source,
                         RandomProgram::Style Form) {
  LinkInput Input;
  Input.Images.push_back({{Source.facts(Form)}});
  return cantFail(Program::link(std::move(Input)));
}

static CallGraph graphOf(const Program &Input, Tier::Kind Form,
                         std::optional<uint64_t> MaxSteps = ~0ULL) {
  return cantFail(buildCallGraph(Input, ModelSet(), {{Form}, MaxSteps}));
}

static Edges edgesOf(const Program &Input, const CallGraph &Graph) {
  auto Number = [&](SymbolId Id) { return raw(Input.originOf(Id).Id); };
  Edges Result;
  for (const CallSite &Site : Graph.Sites) {
    EXPECT_FALSE(Site.isOpen());
    for (const Target &To : Graph.targetsOf(Site))
      Result.emplace(Number(Site.Caller), Site.Index, Number(To.Callee));
  }
  return Result;
}

static Edges edgesOf(const Program &Input, Tier::Kind Form) {
  CallGraph Graph = graphOf(Input, Form);
  EXPECT_FALSE(Graph.isCoarsened());
  return edgesOf(Input, Graph);
}

static testing::AssertionResult isWithin(const Edges &Inner,
                                         const Edges &Outer) {
  for (const auto &Edge : Inner)
    if (!Outer.contains(Edge))
      return testing::AssertionFailure()
             << "lacks " << testing::PrintToString(Edge);
  return testing::AssertionSuccess();
}

TEST(PointsToTest, AgreesWithNaiveSolverWhereNothingIsCloned) {
  for (unsigned Seed : seq(NumSeeds)) {
    RandomProgram Source(Seed);
    Edges Found =
        edgesOf(programOf(Source, RandomProgram::Plain), Tier::Andersen);
    Edges Wanted = solveNaively(Source);
    ASSERT_TRUE(isWithin(Wanted, Found)) << "seed " << Seed;
    ASSERT_TRUE(isWithin(Found, Wanted)) << "seed " << Seed;
  }
}

TEST(PointsToTest, LiesBetweenARunAndTheNaiveSolver) {
  size_t NumRun = 0, NumFound = 0, NumNaive = 0;
  for (unsigned Seed : seq(NumSeeds)) {
    RandomProgram Source(Seed);
    Edges Run = interpret(Source, Seed), Naive = solveNaively(Source);
    Edges Found =
        edgesOf(programOf(Source, RandomProgram::Natural), Tier::Andersen);
    ASSERT_TRUE(isWithin(Run, Found)) << "seed " << Seed;
    ASSERT_TRUE(isWithin(Found, Naive)) << "seed " << Seed;
    NumRun += Run.size();
    NumFound += Found.size();
    NumNaive += Naive.size();
  }
  EXPECT_GT(4 * NumRun, NumFound) << "the runs are too short to show a miss";
  EXPECT_LT(NumFound, NumNaive) << "cloning and splitting gain nothing";
}

TEST(PointsToTest, TiersNest) {
  unsigned NumStrict = 0;
  for (unsigned Seed : seq(NumSeeds))
    for (auto Form : {RandomProgram::Plain, RandomProgram::Natural}) {
      Program Input = programOf(RandomProgram(Seed), Form);
      Edges Andersen = edgesOf(Input, Tier::Andersen),
            VTA = edgesOf(Input, Tier::VTA), RTA = edgesOf(Input, Tier::RTA);
      ASSERT_TRUE(isWithin(Andersen, VTA)) << "seed " << Seed;
      ASSERT_TRUE(isWithin(VTA, RTA)) << "seed " << Seed;
      NumStrict += Andersen != VTA && VTA != RTA;
    }
  EXPECT_GT(NumStrict, NumSeeds / 10);
}

TEST(PointsToTest, ASolverThatRunsOutGivesNothing) {
  Program Input = programOf(RandomProgram(0), RandomProgram::Natural);
  for (bool ShareFields : {false, true}) {
    EXPECT_TRUE(solvePointsTo(Input, ModelSet(), {ShareFields, {}}));
    EXPECT_FALSE(solvePointsTo(Input, ModelSet(), {ShareFields, {.Steps = 1}}));
    EXPECT_FALSE(solvePointsTo(Input, ModelSet(), {ShareFields, {.Bytes = 1}}));
  }
}

TEST(PointsToTest, AnyBudgetGivesASoundGraph) {
  std::set<Tier::Kind> Answered;
  for (unsigned Seed : seq(NumSeeds / 10)) {
    Program Input = programOf(RandomProgram(Seed), RandomProgram::Natural);
    Edges Exact = edgesOf(Input, Tier::Andersen);
    for (uint64_t Steps = 1;; Steps += 1 + Steps / 4) {
      SCOPED_TRACE(testing::Message()
                   << "seed " << Seed << ", steps " << Steps);
      CallGraph Graph = graphOf(Input, Tier::Andersen, Steps);
      Edges Found = edgesOf(Input, Graph);
      ASSERT_TRUE(isWithin(Exact, Found));
      ASSERT_TRUE(isWithin(Found, edgesOf(Input, Graph.Answered.Form)));
      ASSERT_TRUE(isWithin(Found, edgesOf(Input, Tier::Steensgaard)));
      ASSERT_TRUE(Steps > 1 || Graph.isCoarsened());
      Answered.insert(Graph.Answered.Form);
      if (!Graph.isCoarsened())
        break;
    }
  }
  EXPECT_EQ(Answered, (std::set{Tier::XTA, Tier::Andersen}));
}
