//===- BDDAlgebra.h - Sets of numbers in slots ----------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Ranges, comparisons, additions and renamings, as diagrams over whole slots.
//===----------------------------------------------------------------------===//

#ifndef PTA_LIB_DATALOG_BDDALGEBRA_H
#define PTA_LIB_DATALOG_BDDALGEBRA_H

#include "BDDLayout.h"
#include "BDDPackage.h"
#include <map>

namespace pta::datalog {

/// One side of a comparison: a slot, or else a number.
struct Operand {
  SlotId In = SlotId::None;
  Value Number = 0;
};

/// Pairs of slots (from, to), with one for each slot that a diagram uses.
using Moves = llvm::SmallVector<std::pair<SlotId, SlotId>, 4>;

class Algebra {
public:
  Algebra(Package &BDDs, const Layout &Where) : BDDs(BDDs), Where(Where) {}

  BDD range(SlotId In, Range Values);
  /// {(x, y) : x in Values, y = x + Offset}. \p Offset may be negative, in
  /// two's complement, and every y must fit its slot.
  BDD shifted(SlotId X, Range Values, SlotId Y, Value Offset);
  /// The part of \p Of in which the comparison holds.
  BDD select(const BDD &Of, Literal::KindType Kind, Operand Left,
             Operand Right);
  /// The variables of some slots, as Package::join() wants them.
  BDD variables(llvm::ArrayRef<SlotId> Of);
  BDD rename(const BDD &Of, const Moves &By);

  /// \p Tuples may have any order of levels, and more or fewer bits.
  BDD import(RelationId Id, const Diagram &Tuples);
  /// The tuples that match \p Wanted, which may be empty to match all.
  Diagram copy(RelationId Id, const BDD &Tuples, Pattern Wanted = {}) const;

private:
  BDD bit(Operand Of, unsigned Index);
  BDD compare(const BDD &Of, Literal::KindType Kind, Operand Left,
              Operand Right);
  bool areApart(SlotId A, SlotId B) const;

  Package &BDDs;
  const Layout &Where;
  std::map<Moves, Package::Renaming> Renamings;
};

} // namespace pta::datalog

#endif // PTA_LIB_DATALOG_BDDALGEBRA_H
