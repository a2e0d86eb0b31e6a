//===- PointsToTest.cpp - The tiers on random programs --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "pta/Solver/PointsTo.h"
#include "Reference.h"
#include "pta/CallGraph/CallGraph.h"
#include "pta/Models/Models.h"
#include "llvm/ADT/StringMap.h"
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

static constexpr uint64_t Unlimited = ~0ULL;
/// Contexts multiply in a few programs, which would take seconds each.
static constexpr uint64_t Ample = 50'000;

static CallGraph graphOf(const Program &Input, const AnalysisOptions &Options) {
  return cantFail(buildCallGraph(Input, ModelSet(), Options));
}

static Edges edgesOf(const Program &Input, const CallGraph &Graph) {
  auto Number = [&](SymbolId Id) { return raw(Input.originOf(Id).Id); };
  Edges Result;
  for (const CallSite &Site : Graph.Sites) {
    EXPECT_TRUE(!Site.isOpen() || Graph.Requested.Form == Tier::Direct);
    for (const Target &To : Graph.targetsOf(Site))
      Result.emplace(Number(Site.Caller), Site.Index, Number(To.Callee));
  }
  return Result;
}

static Edges edgesOf(const Program &Input, Tier::Kind Form) {
  CallGraph Graph = graphOf(Input, {{Form}, Unlimited});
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

static constexpr Tier ContextTiers[] = {
    {Tier::Call, 1},   {Tier::Call, 2}, {Tier::Call, 3}, {Tier::Object, 1},
    {Tier::Object, 2}, {Tier::Type, 1}, {Tier::Type, 2}, {Tier::Selective}};

/// Each tier with one that must contain it.
static std::vector<std::pair<Tier, Tier>> nestings() {
  std::vector<std::pair<Tier, Tier>> Pairs = {
      {{Tier::RTA}, {Tier::CHA}},
      {{Tier::XTA}, {Tier::RTA}},
      {{Tier::Steensgaard}, {Tier::RTA}},
      {{Tier::VTA}, {Tier::RTA}},
      {{Tier::Andersen}, {Tier::VTA}},
      {{Tier::Andersen}, {Tier::Steensgaard}}};
  for (Tier Fine : ContextTiers)
    Pairs.push_back({Fine, {Tier::Andersen}});
  return Pairs;
}

/// Counts in \p NumStrict, by name, each tier that removes an edge.
static void checkLadder(unsigned Seed, RandomProgram::Style Form,
                        AnalysisOptions Options,
                        StringMap<unsigned> &NumStrict) {
  SCOPED_TRACE(testing::Message() << "seed " << Seed << ", style " << Form);
  RandomProgram Source(Seed);
  Program Input = programOf(Source, Form);
  Edges Run = interpret(Source, Seed);
  StringMap<Edges> Found;
  auto Solve = [&](Tier Rung) -> const Edges & {
    auto [Entry, IsNew] = Found.try_emplace(Rung.name());
    if (IsNew) {
      Options.Precision = Rung;
      Entry->second = edgesOf(Input, graphOf(Input, Options));
    }
    return Entry->second;
  };
  for (auto [Fine, Coarse] : nestings()) {
    const Edges &Inner = Solve(Fine), &Outer = Solve(Coarse);
    ASSERT_TRUE(isWithin(Run, Inner)) << Fine.name();
    ASSERT_TRUE(isWithin(Inner, Outer))
        << Fine.name() << " in " << Coarse.name();
    NumStrict[Fine.name()] += Inner != Outer;
  }
  ASSERT_TRUE(isWithin(Solve({Tier::Direct}), Solve({Tier::Selective})));
}

TEST(PointsToTest, TiersContainARunAndNest) {
  StringMap<unsigned> NumStrict;
  for (unsigned Seed : seq(NumSeeds))
    for (auto Form : {RandomProgram::Plain, RandomProgram::Natural})
      ASSERT_NO_FATAL_FAILURE(checkLadder(Seed, Form, {{}, Ample}, NumStrict));
  for (const auto &[Name, Count] : NumStrict)
    EXPECT_GT(Count, 0U) << Name.str() << " never removes an edge";
}

TEST(PointsToTest, TiersContainARunAndNestWithTheHeapByType) {
  StringMap<unsigned> NumStrict;
  for (unsigned Seed : seq(NumSeeds / 3))
    ASSERT_NO_FATAL_FAILURE(checkLadder(
        Seed, RandomProgram::Natural,
        {.Precision = {}, .MaxSteps = Ample, .Heap = HeapNaming::ByType},
        NumStrict));
}

TEST(PointsToTest, TiersContainARunAndNestUnderSmallBudgets) {
  StringMap<unsigned> NumStrict;
  for (unsigned Seed : seq(NumSeeds / 10))
    for (uint64_t Limit = 1; Limit < Ample; Limit *= 3) {
      SCOPED_TRACE(testing::Message() << "limit " << Limit);
      ASSERT_NO_FATAL_FAILURE(
          checkLadder(Seed, RandomProgram::Natural, {{}, Limit}, NumStrict));
      ASSERT_NO_FATAL_FAILURE(checkLadder(Seed, RandomProgram::Natural,
                                          {{}, Ample, 64 * Limit}, NumStrict));
    }
}

TEST(PointsToTest, EveryEdgeIsDerivedFromTheAddressOfItsCallee) {
  size_t NumFollowed = 0;
  for (unsigned Seed : seq(NumSeeds / 10))
    for (Tier Rung : {Tier{Tier::XTA},
                      {Tier::Steensgaard},
                      {Tier::VTA},
                      {Tier::Andersen},
                      {Tier::Call, 2},
                      {Tier::Selective}}) {
      SCOPED_TRACE(testing::Message()
                   << "seed " << Seed << ", " << Rung.name());
      Program Input = programOf(RandomProgram(Seed), RandomProgram::Natural);
      Inquiry Questions;
      Questions.AsksWhy = [](SymbolId, SymbolId) { return true; };
      CallGraph Graph =
          graphOf(Input, {.Precision = Rung, .Questions = &Questions});
      ASSERT_EQ(edgesOf(Input, Graph), edgesOf(Input, graphOf(Input, {Rung})));
      ASSERT_EQ(Questions.Derivations.size(), Graph.Targets.size());
      for (const Derivation &Each : Questions.Derivations) {
        if (Input.body(Each.Caller).Calls[Each.Index].Form != Call::Indirect)
          continue;
        ++NumFollowed;
        ASSERT_EQ(Each.Steps.front().Form, Step::TakeAddress);
        ASSERT_EQ(Each.Steps.front().Subject, Each.Callee);
        ASSERT_FALSE(is_contained(Each.Steps, Step{Step::Match}));
      }
    }
  EXPECT_GT(NumFollowed, NumSeeds);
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
      CallGraph Graph = graphOf(Input, {{Tier::Andersen}, Steps});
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
  EXPECT_EQ(Answered, (std::set{Tier::XTA, Tier::VTA, Tier::Andersen}));
}

TEST(PointsToTest, ContextsThatRunOutAreRepeatableAndNeverHalfSolved) {
  unsigned NumCoarsened = 0;
  for (unsigned Seed : seq(NumSeeds / 20)) {
    Program Input = programOf(RandomProgram(Seed), RandomProgram::Natural);
    for (Tier Rung : ContextTiers) {
      CallGraph Whole = graphOf(Input, {Rung, Ample});
      if (Whole.isCoarsened())
        continue;
      Edges Exact = edgesOf(Input, Whole);
      for (uint64_t Steps = 1; Steps < Ample; Steps *= 3) {
        SCOPED_TRACE(testing::Message() << "seed " << Seed << ", "
                                        << Rung.name() << ", steps " << Steps);
        CallGraph Graph = graphOf(Input, {Rung, Steps});
        Edges Found = edgesOf(Input, Graph);
        ASSERT_TRUE(isWithin(Exact, Found));
        ASSERT_EQ(Found, edgesOf(Input, graphOf(Input, {Rung, Steps})));
        ASSERT_TRUE(Graph.isCoarsened() || Found == Exact);
        NumCoarsened += Graph.isCoarsened();
      }
    }
  }
  EXPECT_GT(NumCoarsened, 0U);
}
