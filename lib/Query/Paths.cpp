//===- Paths.cpp - The shortest call paths --------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Yen's algorithm (1971) for the K shortest loopless paths: each later path
/// leaves an earlier one at some function, by an edge that no path with the
/// same beginning has taken. A search backwards from the goals gives the exact
/// cost of the rest of the way, so each detour is an A* search that seldom
/// strays.
///
/// Under a bound on depth the cheapest way to a function may be too long, so a
/// function is expanded again when a dearer way to it is shorter. Its depth
/// only falls, so the search ends.
//===----------------------------------------------------------------------===//

#include "pta/Query/Paths.h"
#include <queue>

using namespace llvm;
using namespace pta;

namespace {

/// From the highest bits: external edges, conservative edges and all edges.
using Cost = uint64_t;
constexpr Cost Infinite = ~Cost(0);

template <typename T>
using MinQueue = std::priority_queue<T, std::vector<T>, std::greater<T>>;

class PathSearch {
public:
  PathSearch(const GraphIndex &Index, const PathQuery &Query);

  /// The best \p Count paths, or all if there are fewer.
  std::vector<CallPath> run(size_t Count);

private:
  struct Candidate {
    CallPath Path;
    size_t Shared; ///< How many functions it has from the path that it left.
  };
  struct Step {
    const CallEdge *Edge; ///< Null at the beginning of a search.
    SymbolId Function;
    uint32_t Previous;
    uint32_t Depth;
    Cost Spent;
  };

  bool allows(const CallEdge &Edge) const {
    return !Avoided[raw(Edge.callee())] && !Avoided[raw(Edge.caller())] &&
           (Edge.Evidence || Query.LeavesOpenSites ||
            Index.isUnseen(Edge.caller())) &&
           (!Query.Allows || Query.Allows(Edge));
  }
  Table<SymbolId, Cost> costsToGoals(Cost (*Price)(const CallEdge &)) const;
  std::optional<CallPath> detour(const CallPath &Base, size_t Shared,
                                 ArrayRef<SymbolId> Taken);
  CallPath trace(const CallPath &Base, size_t Shared, uint32_t Last) const;

  const GraphIndex &Index;
  const PathQuery &Query;
  BitVector Starts, Goals, Avoided;
  Table<SymbolId, Cost> Remaining;
  /// In edges. Empty unless the depth is bounded.
  Table<SymbolId, Cost> Distance;
  std::vector<Step> Steps;
};

/// As much about the goals as decides which open sites could call one.
class GoalKinds {
public:
  GoalKinds(const Program &Input, ArrayRef<SymbolId> Goals);

  bool mayBeHiddenBy(const CallSite &Site) const;

private:
  bool SomeLacksFacts = false;
  bool SomeMayBeMethod = false;
};

} // namespace

static Cost costOf(const CallEdge &Edge) {
  return Cost(Edge.caller() == Program::External) << 56 |
         Cost(!Edge.isExact()) << 28 | 1;
}

static Cost costOf(const CallPath &Path) {
  Cost Sum = 0;
  for (const CallEdge &Edge : Path.Edges)
    Sum += costOf(Edge);
  return Sum;
}

static SymbolId functionAt(const CallPath &Path, size_t Position) {
  return Position ? Path.Edges[Position - 1].callee() : Path.Start;
}

static BitVector setOf(const Program &Input, ArrayRef<SymbolId> Functions) {
  BitVector Set(Input.Symbols.size());
  for (SymbolId Function : Functions)
    Set.set(raw(Function));
  return Set;
}

PathSearch::PathSearch(const GraphIndex &Index, const PathQuery &Query)
    : Index(Index), Query(Query), Starts(setOf(Index.Input, Query.From)),
      Goals(setOf(Index.Input, Query.To)),
      Avoided(setOf(Index.Input, Query.Avoid)) {
  Starts.reset(Avoided);
  Goals.reset(Avoided);
  Remaining = costsToGoals(costOf);
  if (Query.MaxDepth)
    Distance = costsToGoals([](const CallEdge &) { return Cost(1); });
}

Table<SymbolId, Cost>
PathSearch::costsToGoals(Cost (*Price)(const CallEdge &)) const {
  Table<SymbolId, Cost> Best(Goals.size(), Infinite);
  MinQueue<std::pair<Cost, SymbolId>> Queue;
  for (unsigned Goal : Goals.set_bits())
    Queue.emplace(Best[SymbolId(Goal)] = 0, SymbolId(Goal));
  while (!Queue.empty()) {
    auto [Rest, Callee] = Queue.top();
    Queue.pop();
    if (Rest != Best[Callee] || (Rest && Starts[raw(Callee)]))
      continue;
    for (const CallEdge &Edge : Index.edgesTo(Callee))
      if (Cost Sum = Rest + Price(Edge);
          Sum < Best[Edge.caller()] && allows(Edge))
        Queue.emplace(Best[Edge.caller()] = Sum, Edge.caller());
  }
  return Best;
}

CallPath PathSearch::trace(const CallPath &Base, size_t Shared,
                           uint32_t Last) const {
  CallPath Path;
  for (; Steps[Last].Edge; Last = Steps[Last].Previous)
    Path.Edges.push_back(*Steps[Last].Edge);
  Path.Start = Shared ? Base.Start : Steps[Last].Function;
  for (size_t Position = Shared; Position > 1; --Position)
    Path.Edges.push_back(Base.Edges[Position - 2]);
  std::ranges::reverse(Path.Edges);
  return Path;
}

/// The best path that has the first \p Shared functions of \p Base, and then
/// none of \p Taken.
std::optional<CallPath> PathSearch::detour(const CallPath &Base, size_t Shared,
                                           ArrayRef<SymbolId> Taken) {
  BitVector Barred = Starts;
  for (size_t Position : seq(Shared))
    Barred.set(raw(functionAt(Base, Position)));
  Barred.reset(Goals);

  // The cost and depth of the cheapest step that was queued for each function.
  DenseMap<SymbolId, std::pair<Cost, uint32_t>> Queued;
  MinQueue<std::pair<Cost, uint32_t>> Queue;
  Steps.clear();
  auto Push = [&](const Step &Next) {
    Cost Rest = Remaining[Next.Function];
    if (Rest == Infinite ||
        (Query.MaxDepth &&
         Next.Depth + Distance[Next.Function] > *Query.MaxDepth))
      return;
    if (Next.Edge) {
      std::pair Label(Next.Spent, Query.MaxDepth ? Next.Depth : 0);
      auto [Entry, New] = Queued.try_emplace(Next.Function, Label);
      if (!New && Entry->second.first <= Label.first &&
          Entry->second.second <= Label.second)
        return;
      Entry->second = std::min(Entry->second, Label);
    }
    Queue.emplace(Next.Spent + Rest, Steps.size());
    Steps.push_back(Next);
  };

  if (Shared)
    Push({nullptr, functionAt(Base, Shared - 1), 0, uint32_t(Shared - 1), 0});
  else
    for (unsigned Start : Starts.set_bits())
      if (!is_contained(Taken, SymbolId(Start)))
        Push({nullptr, SymbolId(Start), 0, 0, 0});

  DenseMap<SymbolId, uint32_t> ExpandedAt;
  while (!Queue.empty()) {
    uint32_t Id = Queue.top().second;
    Queue.pop();
    Step Here = Steps[Id];
    if (Goals[raw(Here.Function)] && (Here.Edge || Query.CountsStart))
      return trace(Base, Shared, Id);
    auto [Entry, New] = ExpandedAt.try_emplace(Here.Function, Here.Depth);
    if (!New && (!Query.MaxDepth || Entry->second <= Here.Depth))
      continue;
    Entry->second = Here.Depth;
    for (const CallEdge &Edge : Index.edgesFrom(Here.Function)) {
      SymbolId Callee = Edge.callee();
      if (Remaining[Callee] != Infinite && !Barred[raw(Callee)] &&
          !(Shared && !Here.Edge && is_contained(Taken, Callee)) &&
          allows(Edge))
        Push({&Edge, Callee, Id, Here.Depth + 1, Here.Spent + costOf(Edge)});
    }
  }
  return std::nullopt;
}

static bool beginAlike(const CallPath &First, const CallPath &Second,
                       size_t Count) {
  return First.Edges.size() >= Count && all_of(seq(Count), [&](size_t At) {
           return functionAt(First, At) == functionAt(Second, At);
         });
}

std::vector<CallPath> PathSearch::run(size_t Count) {
  std::vector<CallPath> Found;
  std::vector<Candidate> Candidates;
  if (std::optional<CallPath> Best = detour({}, 0, {}))
    Candidates.push_back({std::move(*Best), 0});
  while (!Candidates.empty()) {
    auto Best =
        std::ranges::min_element(Candidates, {}, [](const Candidate &Each) {
          return costOf(Each.Path);
        });
    Found.push_back(std::move(Best->Path));
    size_t FirstShared = Best->Shared;
    Candidates.erase(Best);
    if (Found.size() >= Count)
      break;
    // Detours that leave sooner were tried from the path that this one left.
    const CallPath &Base = Found.back();
    for (size_t Shared : seq(FirstShared, Base.Edges.size() + 1)) {
      SmallVector<SymbolId> Taken;
      for (const CallPath &Earlier : Found)
        if (beginAlike(Earlier, Base, Shared))
          Taken.push_back(functionAt(Earlier, Shared));
      if (std::optional<CallPath> Next = detour(Base, Shared, Taken))
        Candidates.push_back({std::move(*Next), Shared});
    }
  }
  return Found;
}

GoalKinds::GoalKinds(const Program &Input, ArrayRef<SymbolId> Goals) {
  for (SymbolId Id : Goals)
    if (const Symbol &Goal = Input.Symbols[Id]; !Goal.isDefined()) {
      SomeLacksFacts = true;
      SomeMayBeMethod |= Goal.Name.starts_with("_ZN");
    }
}

/// What has facts and is handed to unseen code is a target of External already.
/// So a pointer from there hides only functions without facts, and a vtable
/// from there only such methods.
bool GoalKinds::mayBeHiddenBy(const CallSite &Site) const {
  switch (Site.Open) {
  case OpenReason::Complete:
    return false;
  case OpenReason::UnseenPointer:
    return Site.Kind == EdgeKind::Virtual ? SomeMayBeMethod : SomeLacksFacts;
  case OpenReason::LibraryClass:
    return SomeMayBeMethod;
  default:
    return true;
  }
}

std::vector<const CallSite *> pta::findObstacles(const GraphIndex &Index,
                                                 ArrayRef<SymbolId> Goals) {
  GoalKinds Kinds(Index.Input, Goals);
  std::vector<const CallSite *> Found;
  for (const CallSite &Site : Index.Graph.Sites)
    if (Kinds.mayBeHiddenBy(Site) && !Index.isUnseen(Site.Caller))
      Found.push_back(&Site);
  return Found;
}

static void findDoubts(const GraphIndex &Index, const PathQuery &Query,
                       PathResult &Result) {
  BitVector Reached = Index.reachableFrom(Query.From, Query.Avoid);
  for (const CallSite &Site : Index.Graph.Sites) {
    if (!Site.isOpen() || !Reached[raw(Site.Caller)])
      continue;
    if (Index.isUnseen(Site.Caller)) {
      if (!is_contained(ArrayRef(Result.UnseenFunctions).take_back(),
                        Site.Caller))
        Result.UnseenFunctions.push_back(Site.Caller);
      continue;
    }
    Result.OpenSites.push_back(&Site);
  }
  for (SymbolId Start : Query.From)
    if (Reached[raw(Start)] && !Index.isReachable(Start) &&
        Index.Input.Symbols[Start].isDefined())
      Result.UnanalyzedStarts.push_back(Start);
}

PathResult pta::findPaths(const GraphIndex &Index, const PathQuery &Query) {
  PathResult Result;
  findDoubts(Index, Query, Result);
  Result.Paths = PathSearch(Index, Query).run(size_t(Query.MaxPaths) + 1);
  size_t Count = Result.Paths.size();
  if (Count > Query.MaxPaths) {
    Result.Paths.pop_back();
    Result.CutByCount = true;
    return Result;
  }

  PathQuery Freer = Query;
  auto FindsMore = [&] {
    return PathSearch(Index, Freer).run(Count + 1).size() > Count;
  };
  if (std::exchange(Freer.MaxDepth, std::nullopt))
    Result.CutByDepth = FindsMore();
  if (std::exchange(Freer.Allows, nullptr)) {
    // If longer paths were cut, blame the filter only for what it alone cuts.
    if (Result.CutByDepth)
      Freer.MaxDepth = Query.MaxDepth;
    Result.CutByFilter = FindsMore();
  }
  return Result;
}
