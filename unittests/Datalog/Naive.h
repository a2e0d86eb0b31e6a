//===- Naive.h - Datalog by its definition --------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The reference for both engines. It shares nothing with them but the parser:
/// it finds its own strata, and applies every rule to every tuple until none is
/// new.
//===----------------------------------------------------------------------===//

#ifndef PTA_NAIVE_H
#define PTA_NAIVE_H

#include "pta/Datalog/Engine.h"
#include <set>

namespace pta::datalog {

using Rows = std::vector<std::vector<Value>>;
using Model = Table<RelationId, std::set<std::vector<Value>>>;

/// The least model that includes \p Inputs.
Model evaluateNaively(const Program &Prog, Model Inputs);

/// What Engine::scan() visits, in its order. An empty pattern matches all.
Rows rowsOf(const Program &Prog, Engine &Store, RelationId Id,
            Pattern Wanted = {});

/// \p Text must be a valid program.
Program parseValid(llvm::StringRef Text);

} // namespace pta::datalog

#endif // PTA_NAIVE_H
