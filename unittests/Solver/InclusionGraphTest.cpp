//===- InclusionGraphTest.cpp - Waves against a naive fixpoint ------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The elements of the sets are nodes, so that observers can load and store.
//===----------------------------------------------------------------------===//

#include "pta/Solver/InclusionGraph.h"
#include "gtest/gtest.h"
#include <bitset>
#include <random>

using namespace llvm;
using namespace pta;

namespace {

constexpr uint32_t MaxNodes = 512;
using NodeSet = std::bitset<MaxNodes>;

struct Rule {
  enum Kind {
    Address, ///< Left = &Right
    Copy,    ///< Left = Right
    Load,    ///< Left = *Right
    Store,   ///< *Left = Right
  };

  Kind Op;
  uint32_t Left, Right;
};

std::vector<Rule> makeRules(std::mt19937 &Random, uint32_t NumNodes) {
  auto Node = [&] { return uint32_t(Random() % NumNodes); };
  std::vector<Rule> Rules;
  // From sets that stay small to one component that takes in most nodes.
  for (Rule::Kind Op : {Rule::Address, Rule::Copy, Rule::Load, Rule::Store})
    for (uint32_t Count = 1 + Node() / (Op == Rule::Copy ? 1 : 2); Count;
         --Count)
      Rules.push_back({Op, Node(), Node()});
  for (uint32_t Cycles = 1 + NumNodes / 32; Cycles; --Cycles) {
    uint32_t First = Node(), Last = First;
    for (uint32_t Length = Random() % 8; Length; --Length) {
      Rules.push_back({Rule::Copy, Node(), Last});
      Last = Rules.back().Left;
    }
    Rules.push_back({Rule::Copy, First, Last});
  }
  llvm::shuffle(Rules.begin(), Rules.end(), Random);
  return Rules;
}

std::vector<NodeSet> solveNaively(ArrayRef<Rule> Rules, uint32_t NumNodes) {
  std::vector<NodeSet> Sets(NumNodes), Before;
  while (std::exchange(Before, Sets) != Sets)
    for (auto [Op, Left, Right] : Rules) {
      if (Op == Rule::Address)
        Sets[Left].set(Right);
      else if (Op == Rule::Copy)
        Sets[Left] |= Sets[Right];
      else
        for (uint32_t Cell : seq(NumNodes)) {
          if (Op == Rule::Load && Sets[Right][Cell])
            Sets[Left] |= Sets[Cell];
          if (Op == Rule::Store && Sets[Left][Cell])
            Sets[Cell] |= Sets[Right];
        }
    }
  return Sets;
}

class WaveSolver final : public Observer {
public:
  explicit WaveSolver(uint32_t NumNodes, Budget Limit = {}) : Graph(Limit) {
    EXPECT_EQ(Graph.addNodes(NumNodes), NodeId(0));
  }

  void add(Rule New) {
    if (New.Op == Rule::Address)
      return Graph.add(NodeId(New.Left), Graph.Sets.singleton(New.Right));
    if (New.Op == Rule::Copy)
      return Graph.link(NodeId(New.Right), NodeId(New.Left));
    Accesses.push_back({New, {}});
    Graph.watch(NodeId(New.Op == Rule::Load ? New.Right : New.Left), *this,
                Accesses.size() - 1);
  }

  void notice(uint32_t Tag, SetId Added) override {
    Access &Watcher = Accesses[Tag];
    Graph.Sets.forEach(Added, [&](uint32_t Cell) {
      EXPECT_FALSE(Watcher.Reported[Cell]) << "an element is reported twice";
      Watcher.Reported.set(Cell);
      if (Watcher.Source.Op == Rule::Load)
        Graph.link(NodeId(Cell), NodeId(Watcher.Source.Left));
      else
        Graph.link(NodeId(Watcher.Source.Right), NodeId(Cell));
    });
  }

  void finish() {
    while (!Graph.isExhausted() && Graph.step())
      ;
  }

  NodeSet setOf(uint32_t Node) {
    NodeSet Result;
    Graph.Sets.forEach(Graph.setOf(NodeId(Node)),
                       [&](uint32_t Element) { Result.set(Element); });
    return Result;
  }

  InclusionGraph Graph;

private:
  struct Access {
    Rule Source;
    NodeSet Reported;
  };
  std::vector<Access> Accesses;
};

/// Runs a wave after one rule in \p RulesPerWave, or only at the end if it is
/// 0.
void checkAgainstNaiveSolver(unsigned RulesPerWave) {
  for (unsigned Seed : seq(200U)) {
    std::mt19937 Random(Seed);
    uint32_t NumNodes = MaxNodes >> Seed % 8;
    std::vector<Rule> Rules = makeRules(Random, NumNodes);
    WaveSolver Solver(NumNodes);
    for (Rule Next : Rules) {
      Solver.add(Next);
      if (RulesPerWave && Random() % RulesPerWave == 0)
        (void)Solver.Graph.step();
    }
    Solver.finish();
    std::vector<NodeSet> Wanted = solveNaively(Rules, NumNodes);
    for (uint32_t Node : seq(NumNodes))
      ASSERT_EQ(Solver.setOf(Node), Wanted[Node])
          << "seed " << Seed << ", node " << Node;
  }
}

TEST(InclusionGraphTest, AgreesWithNaiveSolver) { checkAgainstNaiveSolver(0); }

TEST(InclusionGraphTest, RulesMayArriveBetweenWaves) {
  checkAgainstNaiveSolver(1);
  checkAgainstNaiveSolver(10);
}

// Each edge goes against the first order, so that takes a wave for each node.
TEST(InclusionGraphTest, ALongCycleCollapses) {
  WaveSolver Solver(MaxNodes);
  for (uint32_t Node : seq(MaxNodes)) {
    Solver.add({Rule::Address, Node, Node});
    Solver.add({Rule::Copy, Node, (Node + 1) % MaxNodes});
  }
  unsigned NumWaves = 0;
  while (Solver.Graph.step())
    ++NumWaves;
  EXPECT_LT(NumWaves, 16U);
  for (uint32_t Node : seq(MaxNodes))
    ASSERT_TRUE(Solver.setOf(Node).all()) << Node;
}

TEST(InclusionGraphTest, EitherBudgetStopsTheObservers) {
  for (Budget Limit : {Budget{.Steps = 1}, Budget{.Bytes = 1}}) {
    WaveSolver Solver(3, Limit);
    Solver.add({Rule::Address, 0, 1});
    Solver.add({Rule::Store, 0, 0});
    while (Solver.Graph.step())
      ;
    EXPECT_TRUE(Solver.Graph.isExhausted());
    EXPECT_TRUE(Solver.setOf(1).none());
  }
}

} // namespace
