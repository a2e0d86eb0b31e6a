//===- PointsTo.h - Inclusion-based points-to analysis --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Andersen's analysis (1994), which finds the call graph as it goes: a
/// function is read when a call first reaches it. With fields shared by all
/// objects it is variable type analysis (Sundaresan et al. 2000). Statement
/// order is ignored, so every answer is a "may". docs/design.md describes the
/// memory model.
//===----------------------------------------------------------------------===//

#ifndef PTA_SOLVER_POINTSTO_H
#define PTA_SOLVER_POINTSTO_H

#include "pta/Solver/Contexts.h"
#include "pta/Solver/HeapNaming.h"
#include "pta/Solver/InclusionGraph.h"
#include "pta/Solver/Resolution.h"
#include <optional>

namespace pta {

class ModelSet;

/// Where contexts might help, by symbol.
struct Imprecision {
  /// The function's callers pass it different pointers.
  llvm::BitVector Mixes;
  /// One of its values flows to a call that has several targets.
  llvm::BitVector Matters;
};

struct PointsToOptions {
  bool ShareFields = false;
  Budget Limit = {};
  HeapNaming Heap = HeapNaming::BySite;
  ContextPolicy *Contexts = nullptr; ///< Null merges all callers.
  /// A sound answer that is known already. No edge outside it is followed.
  const Resolution *Within = nullptr;
  Imprecision *Losses = nullptr; ///< Is filled in, if given.
  Inquiry *Questions = nullptr;  ///< Is answered, if the budget is enough.
};

/// Gives nothing if the budget runs out, because half-solved sets are unsound.
std::optional<Resolution> solvePointsTo(const Program &Input,
                                        const ModelSet &Models,
                                        const PointsToOptions &Options);

} // namespace pta

#endif // PTA_SOLVER_POINTSTO_H
