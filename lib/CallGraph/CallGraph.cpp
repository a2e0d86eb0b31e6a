//===- CallGraph.cpp - Runs a tier and assembles its graph ----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "pta/CallGraph/CallGraph.h"
#include "pta/Solver/PointsTo.h"
#include "pta/Solver/TypeBased.h"

using namespace llvm;
using namespace pta;

static Budget budgetFor(const Program &Input, const AnalysisOptions &Options) {
  constexpr uint64_t MaxBytes = 2ULL << 30;
  uint64_t Size = 0;
  for (const Symbol &Global : Input.Symbols)
    Size += Global.EncodedBody.size();
  // Sets either settle early or grow until all hold everything, and without
  // fields they mostly grow.
  uint64_t Steps = Input.HasOptimizedCode
                       ? 1'000'000 + Size / 4
                       : std::min(800'000 + 8 * Size, 4'000'000 + 3 * Size);
  return {Options.MaxSteps.value_or(Steps), MaxBytes};
}

/// Runs \p Answered or, if its budget is not enough, a tier that needs none.
/// Shared fields make sets no smaller, so `vta` cannot stand in for `andersen`.
static Resolution resolve(const Program &Input, const ModelSet &Models,
                          const AnalysisOptions &Options, Tier &Answered) {
  switch (Answered.Form) {
  case Tier::Direct:
    return solveByTypes(Input, Models, {TypeBasedOptions::Nothing});
  case Tier::CHA:
    return solveByTypes(Input, Models, {TypeBasedOptions::AllCode});
  case Tier::RTA:
    return solveByTypes(Input, Models, {});
  case Tier::XTA:
    return solveByTypes(Input, Models, {.FollowFields = true});
  case Tier::Steensgaard:
    return solveByTypes(Input, Models, {.Unify = true});
  default:
    break;
  }
  if (auto Solved = solvePointsTo(
          Input, Models,
          {Answered.Form == Tier::VTA, budgetFor(Input, Options)}))
    return std::move(*Solved);
  Answered.Form = Tier::XTA;
  Resolution Coarse =
      solveByTypes(Input, Models, {.FollowFields = true, .Unify = true});
  for (Resolution::Site &Site : Coarse.Sites)
    Site.Coarsened = true;
  return Coarse;
}

static void addSite(CallGraph &Graph, CallSite New, ArrayRef<Target> Targets) {
  New.FirstTarget = Graph.Targets.size();
  New.NumTargets = Targets.size();
  Graph.Sites.push_back(New);
  append_range(Graph.Targets, Targets);
}

static void addSite(CallGraph &Graph, Resolution::Site &Solved, EdgeKind Kind) {
  sort(Solved.Targets, [](const Target &Left, const Target &Right) {
    return Left.Callee < Right.Callee;
  });
  addSite(Graph,
          {Solved.Caller, Solved.Index, Kind, Solved.Open, Solved.Coarsened,
           Solved.Where},
          Solved.Targets);
}

static EdgeKind kindOf(const Call &Site, const Resolution::Site &Solved) {
  bool Virtual = Site.Form == Call::Virtual || Solved.IsVirtual ||
                 (Site.Form == Call::Table && Site.Type.ReceiverSize);
  return Virtual ? EdgeKind::Virtual : EdgeKind::Indirect;
}

static void assemble(CallGraph &Graph, const Program &Input,
                     Resolution Solved) {
  for (const Root &Entry : Input.Roots)
    if (Solved.Reached[raw(Entry.Symbol)])
      Graph.Roots.push_back(Entry);
  if (!Solved.Sites[Resolution::FromUnseenCode].Targets.empty())
    Graph.Roots.push_back({Program::External, RootKind::Initializer});
  sort(Graph.Roots, [](const Root &Left, const Root &Right) {
    return std::tie(Left.Symbol, Left.Kind) <
           std::tie(Right.Symbol, Right.Kind);
  });

  sort(Solved.Sites,
       [](const Resolution::Site &Left, const Resolution::Site &Right) {
         return std::tie(Left.Caller, Left.Index) <
                std::tie(Right.Caller, Right.Index);
       });
  auto Next = Solved.Sites.begin();
  for (SymbolId Caller : Input.Symbols.ids()) {
    auto HasNext = [&] {
      return Next != Solved.Sites.end() && Next->Caller == Caller;
    };
    if (Solved.Reached[raw(Caller)])
      for (auto [Index, Site] : enumerate(Input.body(Caller).Calls)) {
        if (HasNext() && Next->Index == Index) {
          addSite(Graph, *Next, kindOf(Site, *Next));
          ++Next;
        } else {
          addSite(
              Graph,
              {.Caller = Caller, .Index = uint32_t(Index), .Where = Site.Where},
              Target{Site.Callee});
        }
      }
    for (; HasNext(); ++Next)
      if (!Next->Targets.empty() || Next->Open != OpenReason::Complete)
        addSite(Graph, *Next, EdgeKind::Callback);
    if (Solved.Unseen[raw(Caller)]) {
      Graph.UnseenFunctions.push_back(Caller);
      addSite(Graph, {Caller, 0, EdgeKind::Callback, OpenReason::UnseenPointer},
              {});
    }
  }
}

Expected<CallGraph> pta::buildCallGraph(const Program &Input,
                                        const ModelSet &Models,
                                        const AnalysisOptions &Options) {
  CallGraph Graph;
  Graph.Requested = Graph.Answered = Options.Precision;
  assemble(Graph, Input, resolve(Input, Models, Options, Graph.Answered));
  if (Error Damaged = Input.takeError())
    return Damaged;
  return Graph;
}
