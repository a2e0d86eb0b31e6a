//===- RandomProgram.h - Well-typed programs from a seed ------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// A value points to a function, to a plain word that holds such a pointer, or
/// to one of a few records. Every function takes one value of each type. No
/// program puns, so declared fields describe its memory exactly.
//===----------------------------------------------------------------------===//

#ifndef PTA_UNITTESTS_SOLVER_RANDOMPROGRAM_H
#define PTA_UNITTESTS_SOLVER_RANDOMPROGRAM_H

#include "pta/Facts/Unit.h"
#include <array>
#include <set>
#include <tuple>

namespace pta::test {

/// What a value points to. The types from FirstRecord on are records.
enum ValueType : unsigned {
  Code,
  Word,
  FirstRecord,
  NumTypes = FirstRecord + 3
};

constexpr unsigned NumFields = 3, NumVariables = 2 * NumTypes;

/// The first variables, one of each type, are the parameters.
constexpr ValueType typeOf(unsigned Variable) {
  return ValueType(Variable % NumTypes);
}

struct Statement {
  enum Kind {
    TakeFunction, ///< Value = function Index
    TakeGlobal,   ///< Value = &global Index
    Stack,        ///< Value = a new local object
    Heap,         ///< Value = a new block
    Copy,         ///< Value = Other
    Load,         ///< Value = Other->field Index
    Store,        ///< Other->field Index = Value
    Direct,       ///< Value = function Index(Arguments)
    Indirect,     ///< Value = Other(Arguments)
    Method,       ///< Value = Other->field Index(Arguments), which have Other
    NumKinds
  };

  Kind Op;
  unsigned Value, Other = 0, Index = 0;
  std::array<unsigned, NumTypes> Arguments = {};

  bool isCall() const { return Op >= Direct; }
};

/// The caller, the number of the call among its calls, and the callee.
using Edges = std::set<std::tuple<unsigned, unsigned, unsigned>>;

struct RandomProgram {
  explicit RandomProgram(unsigned Seed);

  enum Style {
    Plain,  ///< No function is small, and no call is marked as a method's.
    Natural ///< The solver may clone functions and split calls.
  };
  /// Function N is symbol N, and the first is `main`.
  Unit facts(Style Form) const;

  /// Field 0 always points to code, and is all that a Word has.
  std::array<std::array<ValueType, NumFields>, NumTypes> FieldTypes = {};
  unsigned Returned; ///< The variable that every function returns.
  std::vector<std::vector<Statement>> Functions;
  /// Global N has the type typeOf(N), and its field 0 starts as this function.
  /// Those whose type is Code are never used.
  std::array<unsigned, NumVariables> Globals;
};

} // namespace pta::test

#endif // PTA_UNITTESTS_SOLVER_RANDOMPROGRAM_H
