//===- Evaluate.h - Runs a Datalog program --------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Finds the least model of a program, one stratum after another:
///
///   auto Store = makeTupleEngine(Prog);
///   loadInputs(Prog, *Store); evaluate(Prog, *Store); Store->scan(...);
//===----------------------------------------------------------------------===//

#ifndef PTA_DATALOG_EVALUATE_H
#define PTA_DATALOG_EVALUATE_H

#include "pta/Datalog/Engine.h"

namespace pta::datalog {

class Provider;

/// Adds the Provided and InputTuples relations to the pending tuples.
llvm::Error loadInputs(const Program &Prog, Engine &Store,
                       Provider *Facts = nullptr);

/// Promotes every relation once, so that inputs have age 0, and then applies
/// the rules until nothing is new. The relations of a stratum are always
/// promoted together, so their ages can be compared. \p BeforeRun, if given, is
/// called before each run of a rule, and stops the evaluation by failing.
llvm::Error
evaluate(const Program &Prog, Engine &Store,
         llvm::function_ref<llvm::Error(const RulePlan &)> BeforeRun = {});

} // namespace pta::datalog

#endif // PTA_DATALOG_EVALUATE_H
