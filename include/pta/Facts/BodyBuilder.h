//===- BodyBuilder.h - Appends statements to a body -----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Shared by extraction and by library models. A path or variable that is None
/// holds no pointer, and statements about it are left out.
//===----------------------------------------------------------------------===//

#ifndef PTA_FACTS_BODYBUILDER_H
#define PTA_FACTS_BODYBUILDER_H

#include "pta/Facts/Body.h"

namespace pta {

/// \p From moved by \p Offset bytes and any multiple of \p Stride.
Path advance(Path From, int64_t Offset, uint64_t Stride = 0);

inline Path withIntent(Path Address, Path::Intent Use) {
  Address.Use = Use;
  return Address;
}

class BodyBuilder {
public:
  BodyBuilder(Body &Target, unsigned PointerSize)
      : Target(Target), Word(PointerSize) {}

  /// Where the statements that follow stand in the source.
  Position Where;

  /// Adds \p Statement with a new variable as its value.
  VarId define(Constraint Statement);
  void add(Constraint Statement);

  VarId address(SymbolId Symbol, int32_t Offset = 0);
  VarId unknown();
  void escape(VarId Value);
  /// A variable that holds \p Address.
  VarId materialize(const Path &Address);
  void move(VarId To, const Path &From);
  /// Reads or writes every word of \p Bytes bytes.
  void load(VarId To, const Path &From, uint64_t Bytes = 1);
  void store(const Path &To, VarId From, uint64_t Bytes = 1);

  /// Copies \p Bytes bytes or, if that is 0, any number of elements of
  /// \p ElementSize bytes, which may be unknown too.
  void copy(const Path &To, const Path &From, uint64_t Bytes,
            uint64_t ElementSize = 0);

  /// In a longer block, any word may go to any other.
  static constexpr unsigned MaxWordsKeptApart = 64;

private:
  void access(Constraint::Kind Op, VarId Value, const Path &At, uint64_t Bytes);

  Body &Target;
  unsigned Word;
};

} // namespace pta

#endif // PTA_FACTS_BODYBUILDER_H
