//===- BDDLayout.h - Physical domains and the order of variables ----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// A slot, bddbddb's "physical domain", is a vector of BDD variables that holds
/// one element of a domain. The layout gives a slot to every column, makes
/// enough more for the variables of any rule, and orders all their bits.
//===----------------------------------------------------------------------===//

#ifndef PTA_LIB_DATALOG_BDDLAYOUT_H
#define PTA_LIB_DATALOG_BDDLAYOUT_H

#include "BDDDiagram.h"

namespace pta::datalog {

enum class SlotId : uint32_t { None = ~0U - 2 };

struct Slot {
  PhysicalDomain Name;
  /// The slots of a group are interleaved. Lower groups are nearer the root.
  unsigned Group = 0;
  llvm::SmallVector<int, 16> Levels = {}; ///< The least significant bit first.
};

/// How many variables hold an element of \p Of.
unsigned bitsOf(const Domain &Of);

class Layout {
public:
  explicit Layout(const Program &Prog);

  /// The bits of a relation's columns, from the root down.
  std::vector<Diagram::Level> levelsOf(RelationId Id) const;
  int levelOf(RelationId Id, Diagram::Level Bit) const {
    return Slots[Columns[Id][Bit.Column]].Levels[Bit.Bit];
  }

  Table<SlotId, Slot> Slots;
  Table<DomainId, llvm::SmallVector<SlotId, 4>> Copies;
  Table<RelationId, llvm::SmallVector<SlotId, 4>> Columns;
  unsigned LevelCount = 0;

private:
  using Group = llvm::SmallVector<SlotId, 4>;

  SlotId slot(PhysicalDomain Name);
  void placeColumns(const Relation &Of);
  std::vector<Group> chooseOrder(const Program &Prog);
};

/// Gives a slot to each variable of a rule, so that little is renamed.
Table<VariableId, SlotId> assignSlots(const Layout &Where, const RulePlan &Plan,
                                      const Stratum &Within);

} // namespace pta::datalog

#endif // PTA_LIB_DATALOG_BDDLAYOUT_H
