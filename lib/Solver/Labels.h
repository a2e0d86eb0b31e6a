//===- Labels.h - Names for calls, allocations and types ------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// A label does not depend on any context. Inside a wrapper or a model it
/// includes the calls that led there, so wrappers use up none of a context's
/// depth.
//===----------------------------------------------------------------------===//

#ifndef PTA_LABELS_H
#define PTA_LABELS_H

#include "pta/Facts/Program.h"
#include "pta/Solver/Contexts.h"

namespace pta {

class Labels {
public:
  explicit Labels(const Program &Input) : Input(Input) {}

  Label of(SymbolId Id) { return intern(OfSymbol, raw(Id)); }
  Label of(RecordId Id) { return intern(OfRecord, raw(Id)); }
  /// A statement, callee, member or size within what \p Outer stands for.
  Label within(Label Outer, uint32_t Part) { return intern(raw(Outer), Part); }
  /// The class or record that \p Code makes of the memory that \p Pointer leads
  /// to, or None.
  Label typeOf(const Body &Code, VarId Pointer, unsigned Depth = 0);

private:
  static constexpr uint32_t OfSymbol = ~0U - 3, OfRecord = ~0U - 4;

  Label intern(uint32_t Outer, uint32_t Part) {
    return Ids.try_emplace(pairKey(Outer, Part), Label(Ids.size()))
        .first->second;
  }

  const Program &Input;
  llvm::DenseMap<uint64_t, Label> Ids;
  llvm::DenseMap<const Body *, Table<VarId, Label>> Types;
};

} // namespace pta

#endif // PTA_LABELS_H
