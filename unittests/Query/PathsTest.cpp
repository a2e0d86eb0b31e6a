//===- PathsTest.cpp - The search against listing every path --------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "pta/Query/Paths.h"
#include "gmock/gmock.h"
#include <map>
#include <random>

using namespace llvm;
using namespace pta;

namespace {

constexpr StringLiteral Names[] = {"main", "a", "b", "c", "d", "e", "f", "g"};

/// Calls by unseen code, conservative edges, and edges.
using Cost = std::array<size_t, 3>;
using Functions = std::vector<SymbolId>;

Program linkNames() {
  Unit Facts;
  for (StringRef Name : Names)
    Facts.Symbols.add({.Name = Name, .Linkage = Symbol::Strong});
  LinkInput Input;
  Input.Images.emplace_back().Units.push_back(std::move(Facts));
  return cantFail(Program::link(std::move(Input)));
}

CallGraph makeGraph(const Program &Input, std::mt19937 &Random) {
  CallGraph Graph;
  for (SymbolId Caller : Input.Symbols.ids())
    for (uint32_t Index : seq<uint32_t>(Random() % 4)) {
      uint32_t Count = 1 + Random() % 2;
      Graph.Sites.push_back({.Caller = Caller,
                             .Index = Index,
                             .Kind = EdgeKind::Indirect,
                             .Open = Random() % 8 ? OpenReason::Complete
                                                  : OpenReason::UnseenPointer,
                             .FirstTarget = uint32_t(Graph.Targets.size()),
                             .NumTargets = Count});
      while (Count--)
        Graph.Targets.push_back({SymbolId(1 + Random() % std::size(Names))});
    }
  return Graph;
}

PathQuery makeQuery(std::mt19937 &Random) {
  auto Choose = [&](size_t Count) {
    Functions Chosen;
    while (Count--)
      Chosen.push_back(SymbolId(1 + Random() % std::size(Names)));
    return Chosen;
  };
  PathQuery Query = {Choose(1 + Random() % 2), Choose(1 + Random() % 2),
                     Choose(Random() % 2), Random() % 2 == 0,
                     uint32_t(1 + Random() % 6)};
  if (Random() % 2)
    Query.MaxDepth = Random() % 5;
  if (Random() % 4 == 0)
    Query.Allows = std::mem_fn(&CallEdge::isExact);
  return Query;
}

Cost plus(Cost Sum, const CallEdge &Edge) {
  return {Sum[0] + (Edge.caller() == Program::External),
          Sum[1] + !Edge.isExact(), Sum[2] + 1};
}

void extend(const GraphIndex &Index, const PathQuery &Query, Functions Path,
            Cost Spent, std::map<Functions, Cost> &All) {
  SymbolId Last = Path.back();
  if (is_contained(Query.Avoid, Last) || Spent[2] > Query.MaxDepth.value_or(99))
    return;
  if (is_contained(Query.To, Last) && (Spent[2] || Query.CountsStart)) {
    Cost &Best = All.try_emplace(Path, Spent).first->second;
    Best = std::min(Best, Spent);
    return;
  }
  if (Spent[2] && (is_contained(Query.From, Last) || count(Path, Last) > 1))
    return;
  for (const CallEdge &Edge : Index.edgesFrom(Last))
    if (!Query.Allows || Query.Allows(Edge)) {
      Path.push_back(Edge.callee());
      extend(Index, Query, Path, plus(Spent, Edge), All);
      Path.pop_back();
    }
}

std::map<Functions, Cost> allPaths(const GraphIndex &Index,
                                   const PathQuery &Query) {
  std::map<Functions, Cost> All;
  for (SymbolId Start : Query.From)
    extend(Index, Query, {Start}, {}, All);
  return All;
}

TEST(PathsTest, FindsTheBestPathsAndReportsEachCut) {
  Program Input = linkNames();
  for (unsigned Seed : seq(5000U)) {
    SCOPED_TRACE(Seed);
    std::mt19937 Random(Seed);
    CallGraph Graph = makeGraph(Input, Random);
    GraphIndex Index(Input, Graph);
    PathQuery Query = makeQuery(Random);
    std::map<Functions, Cost> All = allPaths(Index, Query);
    std::vector<Cost> Best;
    append_range(Best, make_second_range(All));
    sort(Best);
    size_t Total = Best.size();
    Best.resize(std::min<size_t>(Total, Query.MaxPaths));

    PathResult Result = findPaths(Index, Query);
    std::vector<Cost> Found;
    for (const CallPath &Path : Result.Paths) {
      Functions Visited = {Path.Start};
      Cost &Sum = Found.emplace_back();
      for (const CallEdge &Edge : Path.Edges) {
        ASSERT_EQ(Edge.caller(), Visited.back());
        Visited.push_back(Edge.callee());
        Sum = plus(Sum, Edge);
      }
      ASSERT_EQ(All.erase(Visited), 1U);
    }
    ASSERT_EQ(Found, Best);
    ASSERT_EQ(Result.CutByCount, Total > Query.MaxPaths);
    Query.MaxDepth.reset();
    Query.Allows = nullptr;
    ASSERT_EQ(Result.CutByCount || Result.CutByDepth || Result.CutByFilter,
              allPaths(Index, Query).size() > Found.size());
  }
}

} // namespace
