//===- Wrappers.h - Functions that are analysed per call ------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// A wrapper is a small function that only hands on pointers: it returns new
/// memory from an allocator, or returns or stores what it is given. Shared by
/// all its callers, it would merge everything that they allocate or pass.
//===----------------------------------------------------------------------===//

#ifndef PTA_LIB_SOLVER_WRAPPERS_H
#define PTA_LIB_SOLVER_WRAPPERS_H

#include "CallRules.h"

namespace pta {

class Wrappers {
public:
  Wrappers(const Program &Input, CallRules &Rules)
      : Input(Input), Rules(Rules), Kinds(Input.Symbols.size()),
        NumClones(Input.Symbols.size()), Sizes(Input.Symbols.size()) {}

  /// Whether \p Site gets an instance of \p Callee to itself.
  bool takeClone(const Call &Site, SymbolId Callee);

  /// Wrappers of wrappers are followed this deep.
  static constexpr unsigned MaxDepth = 8;

private:
  enum Kind : uint8_t {
    NotKnown,
    Ordinary,
    Forwards,
    PassesArgument,
    Allocates
  };

  Kind kindOf(SymbolId Function, unsigned Depth);
  bool forwards(SymbolId Function, unsigned Depth);
  Kind classify(const Body &Code, unsigned Depth);

  const Program &Input;
  CallRules &Rules;
  Table<SymbolId, Kind> Kinds;
  Table<SymbolId, uint16_t> NumClones, Sizes;
};

} // namespace pta

#endif // PTA_LIB_SOLVER_WRAPPERS_H
