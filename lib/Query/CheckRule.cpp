//===- CheckRule.cpp - The verdict on one rule by one graph ---------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// A path counts if it keeps to the rule's bounds and names each function that
/// it calls. One that leaves through an open site shows only that this site
/// could lead to a forbidden function.
//===----------------------------------------------------------------------===//

#include "CheckRule.h"
#include "pta/Facts/Toolchain.h"

using namespace llvm;
using namespace pta;

namespace {

class Judge {
public:
  Judge(const GraphIndex &Index, const BoundRule &Bound,
        ArrayRef<SymbolId> AddedRoots)
      : Index(Index), Input(Index.Input), Bound(Bound),
        Result{.Checked = Bound.Source,
               .AddedRoots = AddedRoots,
               .Warnings = Bound.Warnings} {}

  RuleResult run() &&;

private:
  bool isNamed(const CallEdge &Edge) const {
    return Edge.Evidence || Index.isUnseen(Edge.caller());
  }
  bool keepPaths(PathResult &Found);
  bool mayCallForbidden(const CallSite &Open) const;
  void findOpenSites(const PathQuery &Unbounded, const PathResult &Found);
  void findExposed();
  void findLoads(PathQuery Unbounded, const BitVector &Reached);
  void warnOfInlining(const BitVector &Reached);

  const GraphIndex &Index;
  const Program &Input;
  const BoundRule &Bound;
  RuleResult Result;
};

} // namespace

static PathQuery queryOf(const GraphIndex &Index, const BoundRule &Bound) {
  const Rule &Source = *Bound.Source;
  bool FromRoots = Bound.From.empty();
  return {.From = FromRoots ? Index.roots(Source.IncludeTests) : Bound.From,
          .To = Bound.Forbidden,
          .Avoid = Bound.Avoided,
          .CountsStart = FromRoots,
          .MaxPaths = Source.MaxPaths,
          .MaxDepth = Source.MaxDepth};
}

/// The best paths often end alike. Repeats give way to paths to the other
/// forbidden functions, so that one does not hide the rest.
static PathResult findWitnesses(const GraphIndex &Index, PathQuery Query) {
  PathResult Found = findPaths(Index, Query);
  if (!Found.CutByCount)
    return Found;
  std::vector<CallPath> &Paths = Found.Paths;
  Query.MaxPaths = 1;
  for (size_t Place = Paths.size(); Place--;) {
    auto HasGoal = [&](size_t Count, SymbolId Goal) {
      return is_contained(map_range(ArrayRef(Paths).take_front(Count),
                                    std::mem_fn(&CallPath::goal)),
                          Goal);
    };
    if (!HasGoal(Place, Paths[Place].goal()))
      continue;
    erase_if(Query.To, [&](SymbolId Goal) {
      return !Index.isReachable(Goal) || HasGoal(Paths.size(), Goal);
    });
    if (Query.To.empty())
      break;
    PathResult Other = findPaths(Index, Query);
    if (Other.Paths.empty())
      break;
    Paths.erase(Paths.begin() + Place);
    Paths.push_back(std::move(Other.Paths.front()));
  }
  return Found;
}

bool Judge::keepPaths(PathResult &Found) {
  Result.Paths = std::move(Found.Paths);
  Result.HasMorePaths =
      Found.CutByCount || (Found.CutByDepth && !Result.Paths.empty());
  return !Result.Paths.empty();
}

/// Whether the site itself may call one, with no edge to show it. This goes by
/// the names as they were typed, which may mean functions that the program does
/// not mention.
bool Judge::mayCallForbidden(const CallSite &Open) const {
  if (Open.Open != OpenReason::UnseenPointer &&
      Open.Open != OpenReason::LibraryClass)
    return true;
  bool IsStandard = false;
  if (Open.Kind == EdgeKind::Virtual) {
    const Class *Static =
        Input.findClass(Input.body(Open.Caller).Calls[Open.Index].Receiver);
    IsStandard = Static && Static->Standard;
  }
  // The missing caller of an added root may pass any function of the program.
  if (Open.Open == OpenReason::UnseenPointer && !IsStandard)
    return !Bound.OutsideNames.empty() ||
           (!Result.AddedRoots.empty() && !Bound.Forbidden.empty());
  // It calls a method of a library, whose insides are not guessed at.
  return any_of(Bound.OutsideNames, [&](StringRef Name) {
    return Name.starts_with("*") || Name.starts_with("_ZN") ||
           Name.contains(IsStandard ? "std::" : "::");
  });
}

void Judge::findOpenSites(const PathQuery &Unbounded, const PathResult &Found) {
  // Any open site enters the unseen code from which such a path goes on.
  bool AllMayLead = false;
  if (!Found.OpenSites.empty() && Result.Paths.empty()) {
    PathResult Leads = findPaths(Index, Unbounded);
    AllMayLead = keepPaths(Leads);
  }
  for (const CallSite *Open : Found.OpenSites)
    if (AllMayLead || mayCallForbidden(*Open))
      Result.OpenSites.push_back(Open);
  Result.NumOtherOpenSites -= Result.OpenSites.size();
  // The coarser tiers do not tell dlsym from other unseen code.
  if (is_contained(map_range(Result.OpenSites, std::mem_fn(&CallSite::Open)),
                   OpenReason::UnseenPointer))
    for (StringRef Name : {"dlsym", "dlvsym"})
      if (SymbolId Id = Input.lookup(Name); Id != SymbolId::None)
        for (const CallEdge &Edge : Index.edgesTo(Id))
          Result.Lookups.push_back(Edge.Site);
  auto LooksUp = [&](SymbolId Caller) {
    return is_contained(
        map_range(Result.Lookups, std::mem_fn(&CallSite::Caller)), Caller);
  };
  std::ranges::sort(Result.OpenSites, {}, [&](const CallSite *Open) {
    return std::tuple(Open->Open != OpenReason::SymbolLookup,
                      !mayCallForbidden(*Open), !LooksUp(Open->Caller),
                      Open->Kind != EdgeKind::Indirect,
                      Open->Where.File == FileId::None, Open);
  });
}

/// The graph says which functions with facts unseen code may call, but not
/// which others it is handed, as `system` is by `on_line(system)`.
void Judge::findExposed() {
  BitVector Wanted(Input.Symbols.size());
  for (SymbolId Id : Bound.Forbidden)
    Wanted[raw(Id)] = !Input.Symbols[Id].isDefined();
  auto Take = [&](SymbolId Function, SymbolId By, Position Where) {
    if (!Wanted[raw(Function)])
      return;
    Wanted.reset(raw(Function));
    Result.Exposed.push_back({Function, SymbolId::None, By, Where});
  };
  if (Wanted.none())
    return;
  BitVector Running = Index.reachableFrom(
      Index.roots(Bound.Source->IncludeTests), Bound.AvoidedTests);
  for (SymbolId Id : Input.Symbols.ids()) {
    const Symbol &Holder = Input.Symbols[Id];
    if (Holder.Form == Symbol::Function ? !Running[raw(Id)]
                                        : Holder.is(Symbol::VTable))
      continue;
    const Body &Code = Input.body(Id);
    for (const Constraint &Statement : Code.Constraints)
      if (Statement.Op == Constraint::Address)
        Take(Statement.Symbol, Id, Statement.Where);
    for (const Pointee &Word : Code.Pointees)
      Take(Word.Target, Id, Holder.Where);
  }
}

/// The initialisers of a library run inside `dlopen`, which has no edge to
/// them.
void Judge::findLoads(PathQuery Unbounded, const BitVector &Reached) {
  for (unsigned Id : Reached.set_bits())
    if (const Symbol &Callee = Input.Symbols[SymbolId(Id)];
        !Callee.isDefined() && loadsCode(Callee.Name))
      for (const CallEdge &Edge : Index.edgesTo(SymbolId(Id)))
        if (Reached[raw(Edge.caller())])
          Result.Loads.push_back(Edge.Site);
  if (Result.Loads.empty() || !Result.Paths.empty())
    return;
  Unbounded.From = {Program::External};
  PathResult Leads = findPaths(Index, Unbounded);
  Result.LoadsMayLead = keepPaths(Leads);
}

void Judge::warnOfInlining(const BitVector &Reached) {
  for (unsigned Id : Reached.set_bits())
    if (Input.Symbols[SymbolId(Id)].is(Symbol::Optimized))
      return Result.Warnings.push_back(
          {Bound.Source->Line,
           "the input is optimised IR, which lacks the calls that were inlined "
           "or rewritten; compile with -fplugin=libPTA.so"});
}

RuleResult Judge::run() && {
  bool ExactOnly = Bound.Source->ExactOnly;
  PathQuery Query = queryOf(Index, Bound);
  Query.Allows = [&](const CallEdge &Edge) {
    return ExactOnly ? Edge.isExact() : isNamed(Edge);
  };
  PathResult Found = findWitnesses(Index, Query);
  Result.NumStarts = count_if(Query.From, [&](SymbolId Start) {
    return !binary_search(Bound.Avoided, Start);
  });
  if (!Result.NumStarts)
    Result.Warnings.push_back(
        {Bound.Source->Line, "every root is a test or an exception"});
  Result.UnseenFunctions = Found.UnseenFunctions;
  Result.NumOtherOpenSites = Found.OpenSites.size();
  BitVector Reached = Index.reachableFrom(Query.From, Query.Avoid);
  warnOfInlining(Reached);
  if (keepPaths(Found)) {
    Result.Outcome = Verdict::Violated;
    return std::move(Result);
  }

  Query.MaxDepth.reset();
  Result.CutByDepth = Found.CutByDepth;
  if (Found.CutByDepth || ExactOnly) {
    if (!Found.CutByDepth)
      Query.Allows = [&](const CallEdge &Edge) { return isNamed(Edge); };
    PathResult Leads = findPaths(Index, Query);
    Result.CutByExactness = keepPaths(Leads) && !Found.CutByDepth;
  }
  Query.Allows = nullptr;
  findOpenSites(Query, Found);
  findLoads(Query, Reached);
  if (!Found.UnseenFunctions.empty() || !Found.OpenSites.empty())
    findExposed();
  if (!Result.Paths.empty() || !Result.OpenSites.empty() ||
      !Result.Exposed.empty())
    Result.Outcome = Verdict::Unknown;
  return std::move(Result);
}

RuleResult pta::judge(const GraphIndex &Index, const BoundRule &Bound,
                      ArrayRef<SymbolId> AddedRoots) {
  return Judge(Index, Bound, AddedRoots).run();
}

bool pta::keepDirectWitnesses(const GraphIndex &Index, const BoundRule &Bound,
                              RuleResult &Violation) {
  PathQuery Query = queryOf(Index, Bound);
  Query.Allows = [](const CallEdge &Edge) {
    return Edge.Site->Kind == EdgeKind::Direct;
  };
  // A finer tier may find that the framework does not run a test.
  if (Bound.From.empty())
    Query.From = Index.roots(/*WithTests=*/false);
  PathResult Found = findWitnesses(Index, Query);
  if (Found.Paths.empty())
    return false;
  Violation.Paths = std::move(Found.Paths);
  Violation.HasMorePaths = Found.CutByCount || Found.CutByDepth;
  Violation.OmitsIndirectPaths = Found.CutByFilter;
  return true;
}
