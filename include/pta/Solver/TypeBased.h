//===- TypeBased.h - Call graphs without points-to sets -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The solvers that take about linear time. Each starts
/// from the types of calls and functions, and may be narrowed by what flows
/// where.
//===----------------------------------------------------------------------===//

#ifndef PTA_SOLVER_TYPEBASED_H
#define PTA_SOLVER_TYPEBASED_H

#include "pta/Solver/InclusionGraph.h"
#include "pta/Solver/Resolution.h"

namespace pta {

class ModelSet;

struct TypeBasedOptions {
  /// Whose classes and function addresses may be targets.
  enum ScopeKind : uint8_t {
    Nothing,     ///< Every call through a pointer is open.
    AllCode,     ///< Class hierarchy analysis.
    ReachedCode, ///< Rapid type analysis.
  };

  ScopeKind Scope = ReachedCode;
  /// Keep a target only if it can flow to the call through functions and
  /// fields.
  bool FollowFields = false;
  /// Keep a target only if unification puts it where the call looks.
  bool Unify = false;
  /// For those two. If it runs out, the types alone answer, and all sites are
  /// coarsened.
  Budget Limit = {};
  Inquiry *Questions = nullptr;
};

Resolution solveByTypes(const Program &Input, const ModelSet &Models,
                        const TypeBasedOptions &Options);

} // namespace pta

#endif // PTA_SOLVER_TYPEBASED_H
