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
  bool Logs = wantsReasons(Options.Questions);
  if (Options.FollowFields) {
    Flows.push_back(makeFunctionFlow(Input, Logs));
    Flows.push_back(makeClassFlow(Input, Logs));
  }
  if (Options.Unify)
    Flows.push_back(makeUnification(Input, Logs && Flows.empty()));
  if (Flows.empty())
    return std::move(Types).report();
  if (auto Narrowed = narrow(Input, Rules, Types, Flows, Options))
    return std::move(*Narrowed);
  Resolution Coarse = std::move(Types).report();
  Coarse.indexEdges();
  Coarse.coarsenAll();
  return Coarse;
}
