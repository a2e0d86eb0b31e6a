//===- CallGraph.cpp - Assembles the graph of a tier ----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "pta/CallGraph/CallGraph.h"
#include "Derivations.h"
#include "Ladder.h"

using namespace llvm;
using namespace pta;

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
    if (Solved.Reached[raw(Entry.Symbol)] &&
        !binary_search(Input.Tests, Entry.Symbol))
      Graph.Roots.push_back(Entry);
  for (SymbolId Test : Input.Tests)
    if (Solved.Reached[raw(Test)])
      Graph.Roots.push_back({Test, RootKind::Test});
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
  Answer Found = solveTier(Input, Models, Options);
  Graph.Requested = Options.Precision;
  Graph.Answered = Found.Coarsest;
  assemble(Graph, Input, std::move(Found.Solved));
  if (wantsReasons(Options.Questions))
    completeDerivations(Input, Graph, *Options.Questions);
  if (Error Damaged = Input.takeError())
    return Damaged;
  return Graph;
}
