//===- TypeBased.cpp - Puts the linear solvers together -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "pta/Solver/TypeBased.h"
#include "Narrowing.h"

using namespace llvm;
using namespace pta;

Resolution pta::solveByTypes(const Program &Input, const ModelSet &Models,
                             const TypeBasedOptions &Options) {
  CallRules Rules(Input, Models);
  TypeSolver Types(Input, Rules, Options.Scope);
  SmallVector<std::unique_ptr<Flow>, 3> Flows;
  if (Options.FollowFields) {
    Flows.push_back(makeFunctionFlow(Input));
    Flows.push_back(makeClassFlow(Input));
  }
  if (Options.Unify)
    Flows.push_back(makeUnification(Input));
  return Flows.empty() ? std::move(Types).report()
                       : narrow(Input, Rules, Types, Flows);
}
