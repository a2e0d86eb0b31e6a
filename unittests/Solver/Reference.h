//===- Reference.h - Bounds on the call graph of a program ----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Neither shares code with the solver.
//===----------------------------------------------------------------------===//

#ifndef PTA_UNITTESTS_SOLVER_REFERENCE_H
#define PTA_UNITTESTS_SOLVER_REFERENCE_H

#include "RandomProgram.h"

namespace pta::test {

/// Andersen's analysis, field-sensitive and with no contexts, by applying every
/// rule of every reached function until nothing changes.
Edges solveNaively(const RandomProgram &Input);

/// The calls that one run makes. Facts keep no order of statements, so the run
/// takes them in a random one, and skips those that use a null pointer.
Edges interpret(const RandomProgram &Input, unsigned Seed);

} // namespace pta::test

#endif // PTA_UNITTESTS_SOLVER_REFERENCE_H
