//===- ValueSet.h - A set of values, as an array or a bitmap --------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// A set is a sorted array until a bitmap from 0 would be about as small.
///
/// insert() and add() append to an array without sorting it. They leave the set
/// unsettled, and then only they and settle() may be called. Invariant: the
/// last word of a bitmap is not zero, so an empty set has no data.
//===----------------------------------------------------------------------===//

#ifndef PTA_LIB_DATALOG_VALUESET_H
#define PTA_LIB_DATALOG_VALUESET_H

#include "pta/Datalog/Program.h"
#include "llvm/ADT/bit.h"

namespace pta::datalog {

class ValueSet {
public:
  ValueSet() = default;
  ValueSet(const ValueSet &) = default;
  /// A growing vector would copy its sets if this could throw.
  ValueSet(ValueSet &&) noexcept = default;
  ValueSet &operator=(const ValueSet &) = default;
  ValueSet &operator=(ValueSet &&) noexcept = default;

  void insert(Value New) {
    if (IsBitmap && New / WordBits < Data.size())
      Data[New / WordBits] |= bit(New);
    else
      insertSlowly(New);
  }
  void add(const ValueSet &Other);
  /// Sorts an array, and makes it a bitmap if that pays.
  void settle() {
    if (!IsBitmap && NumSorted != Data.size())
      settleArray();
  }
  /// Like add() and settle(), but faster. \p Other has no value of this set.
  void merge(const ValueSet &Other);
  void subtract(const ValueSet &Other);
  void assignIntersection(const ValueSet &Left, const ValueSet &Right);
  /// Keeps the values from \p First up to, and without, \p End.
  void keepBetween(Value First, Value End);
  void erase(Value Old);
  /// Makes a thin bitmap an array, and returns count().
  uint64_t compact();
  void clear() {
    Data.clear();
    NumSorted = 0;
    IsBitmap = false;
  }

  bool empty() const { return Data.empty(); }
  uint64_t count() const;
  bool contains(Value Wanted) const {
    if (!IsBitmap)
      return std::ranges::binary_search(Data, Wanted);
    return Wanted / WordBits < Data.size() &&
           Data[Wanted / WordBits] & bit(Wanted);
  }

  /// Calls \p Visit on ascending values until it returns true, and returns
  /// whether it did.
  template <typename Visitor> bool any(Visitor Visit) const {
    if (!IsBitmap)
      return llvm::any_of(Data, Visit);
    for (size_t Index = 0; Index < Data.size(); ++Index)
      for (uint64_t Word = Data[Index]; Word; Word &= Word - 1)
        if (Visit(Index * WordBits + llvm::countr_zero(Word)))
          return true;
    return false;
  }
  template <typename Visitor> void forEach(Visitor Visit) const {
    any([&](Value Each) {
      Visit(Each);
      return false;
    });
  }

private:
  static constexpr unsigned WordBits = 64;
  static uint64_t bit(Value Of) { return uint64_t(1) << Of % WordBits; }

  void insertSlowly(Value New);
  void settleArray();
  void settleIfDoubled();
  bool widen(uint64_t NumWords, uint64_t NumComing);
  bool becomeBitmap(Value Largest);
  void becomeArray();
  void restoreInvariant();

  /// Values, or the words of a bitmap.
  llvm::SmallVector<uint64_t, 1> Data;
  uint32_t NumSorted = 0; ///< In an array.
  bool IsBitmap = false;
};

} // namespace pta::datalog

#endif // PTA_LIB_DATALOG_VALUESET_H
