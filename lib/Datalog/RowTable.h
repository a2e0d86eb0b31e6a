//===- RowTable.h - Tuples grouped by all columns but the last ------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// A row is a key, which has a value for each column but the last, and the set
/// of values that the last column has with that key. Rows are numbered in the
/// order of their arrival, and are never removed, though their sets may be
/// empty.
//===----------------------------------------------------------------------===//

#ifndef PTA_LIB_DATALOG_ROWTABLE_H
#define PTA_LIB_DATALOG_ROWTABLE_H

#include "ValueSet.h"
#include "llvm/ADT/ArrayRef.h"
#include <memory>

namespace pta::datalog {

constexpr uint32_t NoRow = ~0U;

/// Numbers keys of one width, by open addressing.
class KeyTable {
public:
  explicit KeyTable(unsigned Width) : Width(Width) { clear(); }

  unsigned width() const { return Width; }
  uint32_t size() const { return NumKeys; }
  const Value *key(uint32_t Row) const {
    return Keys.data() + size_t(Row) * Width;
  }

  /// NoRow if there is none.
  uint32_t find(const Value *Key) const { return Slots[slotOf(Key)]; }
  /// A new key gets the number size().
  uint32_t findOrAdd(const Value *Key) {
    size_t Slot = slotOf(Key);
    return Slots[Slot] != NoRow ? Slots[Slot] : add(Key, Slot);
  }
  /// Keeps room for as many keys as there were.
  void clear();

private:
  size_t slotOf(const Value *Key) const {
    constexpr uint64_t GoldenRatio = 0x9E3779B97F4A7C15;
    uint64_t Hash = 0;
    for (unsigned Column = 0; Column < Width; ++Column)
      Hash = (llvm::rotl(Hash, 29) ^ Key[Column]) * GoldenRatio;
    size_t Slot = Hash >> Shift;
    while (Slots[Slot] != NoRow && !matches(Slots[Slot], Key))
      Slot = (Slot + 1) & (Slots.size() - 1);
    return Slot;
  }
  bool matches(uint32_t Row, const Value *Key) const {
    const Value *Stored = key(Row);
    for (unsigned Column = 0; Column < Width; ++Column)
      if (Stored[Column] != Key[Column])
        return false;
    return true;
  }
  uint32_t add(const Value *Key, size_t Slot);
  void resetSlots();

  unsigned Width;
  unsigned Shift = 0;
  uint32_t NumKeys = 0;
  std::vector<Value> Keys;
  std::vector<uint32_t> Slots;
};

/// Chains the rows of a table that agree in some columns of their keys.
class RowIndex {
public:
  explicit RowIndex(uint64_t Columns)
      : Columns(Columns), Groups(llvm::popcount(Columns)) {}

  uint32_t first(const Value *PartialKey) const {
    uint32_t Group = Groups.find(PartialKey);
    return Group == NoRow ? NoRow : First[Group];
  }
  uint32_t next(uint32_t Row) const { return Next[Row]; }

private:
  friend class RowTable;

  uint64_t Columns;
  KeyTable Groups;
  std::vector<uint32_t> First, Next;
};

class RowTable {
public:
  explicit RowTable(unsigned KeyWidth) : Keys(KeyWidth) {}

  unsigned keyWidth() const { return Keys.width(); }
  uint32_t size() const { return Keys.size(); }
  const Value *key(uint32_t Row) const { return Keys.key(Row); }
  const ValueSet &values(uint32_t Row) const { return Sets[Row]; }
  ValueSet &values(uint32_t Row) { return Sets[Row]; }

  uint32_t find(const Value *Key) const { return Keys.find(Key); }
  uint32_t findOrAdd(const Value *Key) {
    uint32_t Row = Keys.findOrAdd(Key);
    if (Row == Sets.size())
      Sets.emplace_back();
    return Row;
  }
  /// The set of a key, until the next row is added.
  ValueSet &operator[](const Value *Key) { return values(findOrAdd(Key)); }
  void clear();

  /// An index of the present rows by the key columns whose bits are set.
  const RowIndex &index(uint64_t Columns);

  /// Calls \p Visit on each row whose key has \p Wanted in the columns of \p
  /// By, until it returns true, and returns whether it did. With no index, \p
  /// Wanted is a whole key, or null for every row.
  template <typename Visitor>
  bool anyRow(const RowIndex *By, const Value *Wanted, Visitor Visit) const {
    uint32_t Row = By ? By->first(Wanted) : Wanted ? find(Wanted) : size() - 1;
    // Counting down from 0 gives NoRow.
    for (; Row != NoRow; Row = By ? By->next(Row) : Wanted ? NoRow : Row - 1)
      if (!Sets[Row].empty() && Visit(Row))
        return true;
    return false;
  }

private:
  KeyTable Keys;
  std::vector<ValueSet> Sets;
  std::vector<std::unique_ptr<RowIndex>> Indexes;
};

} // namespace pta::datalog

#endif // PTA_LIB_DATALOG_ROWTABLE_H
