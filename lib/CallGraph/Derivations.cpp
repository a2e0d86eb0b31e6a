//===- Derivations.cpp - Completes the reasons for edges ------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Derivations.h"
#include <map>

using namespace llvm;
using namespace pta;

/// Where some function, a reachable one if there is one, installs \p VTable.
static Step findConstruction(const Program &Input, const CallGraph &Graph,
                             SymbolId VTable) {
  auto Installs = [&](SymbolId Id) {
    return !Input.Symbols[Id].is(Symbol::Destructor) &&
           is_contained(map_range(Input.body(Id).Pointees,
                                  std::mem_fn(&Pointee::Target)),
                        VTable);
  };
  for (const CallSite &Site : Graph.Sites)
    for (const Target &Edge : Graph.targetsOf(Site))
      if (Site.Kind == EdgeKind::Direct && Installs(Edge.Callee))
        return {Step::Construct, Site.Caller, Site.Where, VTable};
  for (SymbolId Id : Input.Symbols.ids())
    if (Installs(Id))
      return {Step::Construct, Id, Input.Symbols[Id].Where, VTable};
  return {.Form = Step::Construct, .Subject = VTable};
}

void pta::completeDerivations(const Program &Input, const CallGraph &Graph,
                              Inquiry &Questions) {
  std::map<std::tuple<SymbolId, uint32_t, SymbolId>, std::vector<Step>> Solved;
  for (Derivation &Each : std::exchange(Questions.Derivations, {}))
    Solved[{Each.Caller, Each.Index, Each.Callee}] = std::move(Each.Steps);
  for (const CallSite &Site : Graph.Sites)
    for (const Target &Edge : Graph.targetsOf(Site)) {
      if (!Questions.AsksWhy(Site.Caller, Edge.Callee))
        continue;
      std::vector<Step> Steps =
          std::move(Solved[{Site.Caller, Site.Index, Edge.Callee}]);
      if (Steps.empty() && Site.Kind != EdgeKind::Direct)
        Steps = {Edge.VTable == SymbolId::None
                     ? Step{Step::TakeAddress, Edge.Origin, Edge.OriginAt,
                            Edge.Callee}
                     : findConstruction(Input, Graph, Edge.VTable),
                 {Step::Match}};
      Steps.push_back({Step::Call, Site.Caller, Site.Where, Edge.Callee});
      Questions.Derivations.push_back(
          {Site.Caller, Site.Index, Edge.Callee, std::move(Steps)});
    }
}
