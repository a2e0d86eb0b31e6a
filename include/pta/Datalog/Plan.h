//===- Plan.h - The order in which rules are evaluated --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The one planner of both engines. Evaluation is semi-naive (Aho, Lam, Sethi
/// and Ullman, section 12.3.4): after a stratum's first round, a rule runs once
/// for each atom of the same stratum, and that atom reads only the last round's
/// new tuples. Each such run is planned afresh, from the sizes of that moment.
//===----------------------------------------------------------------------===//

#ifndef PTA_DATALOG_PLAN_H
#define PTA_DATALOG_PLAN_H

#include "pta/Datalog/Program.h"

namespace pta::datalog {

class Engine;

/// Which tuples of a relation are read.
enum class Part : uint8_t {
  Full,  ///< All that have been promoted.
  Delta, ///< Those that the last promotion added.
};

/// Joins one literal of the body to the result of the steps before it.
struct Step {
  const Literal *Of = nullptr;
  Part Reads = Part::Full;
  /// The variables that get their values here. A Negated literal or a
  /// comparison has none, except that Equal may bind one of its sides.
  llvm::SmallVector<VariableId, 4> Binds;
  /// The variables bound so far that a later step or the head uses, ascending.
  llvm::SmallVector<VariableId, 4> Live;
};

struct RulePlan {
  RuleId Id = RuleId::None;
  const Rule *Of = nullptr;
  llvm::SmallVector<Step, 4> Steps; ///< One for each literal of the body.
  /// If the engine has Engine::estimateRows(), a variable that it should keep
  /// as a set of values. It is the head's last term, and occurs at most once in
  /// each literal, the head included. An Atom binds it, and Equal binds nothing
  /// from it.
  VariableId Carried = VariableId::None;
};

/// Orders the body of a rule by the estimates of \p Sizes. \p Delta is the
/// position in the body of the atom that reads Part::Delta, if any. Negations
/// and comparisons come as soon as their variables are bound.
RulePlan planRule(const Program &Prog, RuleId Id, std::optional<unsigned> Delta,
                  Engine &Sizes);

} // namespace pta::datalog

#endif // PTA_DATALOG_PLAN_H
