//===- RowTable.cpp - Tuples grouped by all columns but the last ----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "RowTable.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace pta::datalog {

void KeyTable::resetSlots() {
  unsigned Bits = Log2_64_Ceil(uint64_t(NumKeys) * 3 + 8);
  Shift = 64 - Bits;
  Slots.assign(size_t(1) << Bits, NoRow);
}

void KeyTable::clear() {
  resetSlots();
  Keys.clear();
  NumKeys = 0;
}

uint32_t KeyTable::add(const Value *Key, size_t Slot) {
  for (unsigned Column = 0; Column < Width; ++Column)
    Keys.push_back(Key[Column]);
  Slots[Slot] = NumKeys++;
  if (size_t(NumKeys) * 2 > Slots.size()) {
    resetSlots();
    for (uint32_t Row = 0; Row < NumKeys; ++Row)
      Slots[slotOf(key(Row))] = Row;
  }
  return NumKeys - 1;
}

void RowTable::clear() {
  Keys.clear();
  Sets.clear();
  Indexes.clear();
}

const RowIndex &RowTable::index(uint64_t Columns) {
  auto Found = find_if(
      Indexes, [&](const auto &Each) { return Each->Columns == Columns; });
  RowIndex &Index =
      Found != Indexes.end()
          ? **Found
          : *Indexes.emplace_back(std::make_unique<RowIndex>(Columns));
  Tuple Partial;
  for (uint32_t Row = Index.Next.size(); Row < size(); ++Row) {
    Partial.clear();
    for (uint64_t Rest = Columns; Rest; Rest &= Rest - 1)
      Partial.push_back(key(Row)[countr_zero(Rest)]);
    uint32_t Group = Index.Groups.findOrAdd(Partial.data());
    if (Group == Index.First.size())
      Index.First.push_back(NoRow);
    Index.Next.push_back(std::exchange(Index.First[Group], Row));
  }
  return Index;
}

} // namespace pta::datalog
