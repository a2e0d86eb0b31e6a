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

/// A function has one variable for all uses of a constant, so the use that was
/// followed tells where the address is taken.
static void placeAddresses(const Program &Input, MutableArrayRef<Step> Steps) {
  for (auto [Taken, Next] : zip(Steps, Steps.drop_front())) {
    if (Taken.Form != Step::TakeAddress || Taken.Subject == SymbolId::None)
      continue;
    if (Input.Symbols[Taken.Subject].is(Symbol::VTable))
      Taken.Form = Step::Construct;
    else if (Next.Within == Taken.Within && Next.Where.Line &&
             Next.Form != Step::Construct)
      Taken.Where = Next.Where;
  }
}

/// A block that a library returns is allocated by its caller, and a result is
/// not assigned before it is returned.
static std::vector<Step> inSourceTerms(const Program &Input,
                                       ArrayRef<Step> Steps) {
  auto IsModel = [&](SymbolId Id) {
    return Id != SymbolId::None && !Input.Symbols[Id].isDefined();
  };
  std::vector<Step> Kept;
  for (Step Next : Steps) {
    if (Next.Form == Step::Assign && IsModel(Next.Within))
      continue;
    if (Next.Form == Step::Return && !Kept.empty()) {
      if (Kept.back().Form == Step::Assign &&
          Kept.back().Within == Next.Subject)
        Kept.pop_back();
      if (!Kept.empty() && Kept.front().Form == Step::Allocate &&
          IsModel(Next.Subject) && Kept.front().Within == Next.Subject) {
        Kept.front() = {Step::Allocate, Next.Within, Next.Where, Next.Subject};
        continue;
      }
    }
    // A parameter is copied to its variable on no line.
    if (!Next.Where.Line && Next.Within != SymbolId::None)
      Next.Where = Input.Symbols[Next.Within].Where;
    Kept.push_back(Next);
  }
  return Kept;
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
      placeAddresses(Input, Steps);
      Steps = inSourceTerms(Input, Steps);
      Questions.Derivations.push_back(
          {Site.Caller, Site.Index, Edge.Callee, std::move(Steps)});
    }
}
