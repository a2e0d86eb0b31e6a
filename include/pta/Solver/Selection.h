//===- Selection.h - Where contexts pay -----------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef PTA_______INCLUDE_PTA_SOLVER_SELECTION_H
#define PTA_______INCLUDE_PTA_SOLVER_SELECTION_H

#include "pta/Solver/PointsTo.h"

namespace pta {

/// Chooses the functions that are to have contexts, from what a solver without
/// contexts found.
llvm::BitVector selectFunctions(const Program &Input, const Resolution &Coarse,
                                const Imprecision &Losses);

} // namespace pta

#endif // PTA_______INCLUDE_PTA_SOLVER_SELECTION_H
