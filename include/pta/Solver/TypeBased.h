//===- TypeBased.h - Call graphs without points-to sets -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Rapid type analysis (Bacon and Sweeney 1996), with function pointers: the
/// least fixed point of reachable functions, instantiated classes and
/// address-taken functions, crossed with the call sites. Each of those is found
/// once, so it ends, and it needs no budget.
//===----------------------------------------------------------------------===//

#ifndef PTA_SOLVER_TYPEBASED_H
#define PTA_SOLVER_TYPEBASED_H

#include "pta/Solver/Resolution.h"

namespace pta {

class ModelSet;

Resolution solveByTypes(const Program &Input, const ModelSet &Models);

} // namespace pta

#endif // PTA_SOLVER_TYPEBASED_H
