//===- Evaluate.cpp - Runs a Datalog program ------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Invariant: after a round, whatever follows from Full without using a tuple
/// of Delta is in Full. Full only grows and domains are finite, so the rounds
/// end.
//===----------------------------------------------------------------------===//

#include "pta/Datalog/Evaluate.h"
#include "pta/Datalog/Provider.h"
#include "pta/Datalog/TupleFile.h"

using namespace llvm;

namespace pta::datalog {

Error loadInputs(const Program &Prog, Engine &Store, Provider *Facts) {
  for (RelationId Id : Prog.Relations.ids()) {
    const Relation &Each = Prog.Relations[Id];
    assert((Facts || !Each.Provided) && "pass the parser's provider");
    if (Error Failed = Each.Provided      ? Facts->load(Each.Name, Id, Store)
                       : Each.InputTuples ? readTuples(Prog, Id, Store)
                                          : Error::success())
      return Failed;
  }
  return Error::success();
}

static Error evaluateStratum(const Program &Prog, const Stratum &Current,
                             Engine &Store,
                             function_ref<Error(const RulePlan &)> BeforeRun) {
  auto Run = [&](RuleId Id, std::optional<unsigned> Delta) -> Error {
    for (auto [Position, Each] : enumerate(Prog.Rules[Id].Body))
      if (Each.Kind == Literal::Atom &&
          Store.estimate(Each.Relation,
                         Delta == Position ? Part::Delta : Part::Full) == 0)
        return Error::success();
    RulePlan Plan = planRule(Prog, Id, Delta, Store);
    if (BeforeRun)
      if (Error Failed = BeforeRun(Plan))
        return Failed;
    return Store.run(Plan);
  };

  std::vector<std::pair<RuleId, unsigned>> Variants;
  for (RuleId Id : Current.Rules) {
    if (Error Failed = Run(Id, std::nullopt))
      return Failed;
    for (auto [Position, Each] : enumerate(Prog.Rules[Id].Body))
      if (is_contained(Current.Relations, Each.Relation))
        Variants.emplace_back(Id, Position);
  }
  while (true) {
    bool Changed = false;
    for (RelationId Id : Current.Relations) {
      Expected<bool> Grew = Store.promote(Id);
      if (!Grew)
        return Grew.takeError();
      Changed |= *Grew;
    }
    if (!Changed)
      return Error::success();
    for (auto [Id, Position] : Variants)
      if (Error Failed = Run(Id, Position))
        return Failed;
  }
}

Error evaluate(const Program &Prog, Engine &Store,
               function_ref<Error(const RulePlan &)> BeforeRun) {
  for (RelationId Id : Prog.Relations.ids())
    if (Error Failed = Store.promote(Id).takeError())
      return Failed;
  for (const Stratum &Each : Prog.Strata)
    if (Error Failed = evaluateStratum(Prog, Each, Store, BeforeRun))
      return Failed;
  return Error::success();
}

} // namespace pta::datalog
