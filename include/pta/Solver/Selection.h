//===- Selection.h - Where contexts pay -----------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef PTA_______INCLUDE_PTA_SOLVER_SELECTION_H
#define PTA_______INCLUDE_PTA_SOLVER_SELECTION_H

#include "pta/Solver/Resolution.h"

namespace pta {

/// Chooses the functions that are to have contexts, from what a solver without
/// contexts found. \p Mixing are those whose callers pass different pointers.
llvm::BitVector selectFunctions(const Program &Input, const Resolution &Coarse,
                                const llvm::BitVector &Mixing);

} // namespace pta

#endif // PTA_______INCLUDE_PTA_SOLVER_SELECTION_H
