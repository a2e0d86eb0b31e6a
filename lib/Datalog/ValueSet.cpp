//===- ValueSet.cpp - A set of values, as an array or a bitmap ------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "ValueSet.h"

using namespace llvm;

namespace pta::datalog {

/// An array becomes a bitmap at the first number of words for each value, and
/// turns back at the second. The gap keeps a set from changing to and fro.
constexpr uint64_t DenseWordsPerValue = 2;
constexpr uint64_t ThinWordsPerValue = 8;
constexpr uint64_t MinBitmapValues = 4;

uint64_t ValueSet::count() const {
  if (!IsBitmap)
    return Data.size();
  uint64_t Sum = 0;
  for (uint64_t Word : Data)
    Sum += llvm::popcount(Word);
  return Sum;
}

/// After values were removed.
void ValueSet::restoreInvariant() {
  while (IsBitmap && !Data.empty() && !Data.back())
    Data.pop_back();
  IsBitmap &= !Data.empty();
  NumSorted = Data.size();
}

bool ValueSet::becomeBitmap(Value Largest) {
  if (Data.size() < MinBitmapValues ||
      Largest / WordBits >= Data.size() * DenseWordsPerValue)
    return false;
  SmallVector<uint64_t, 1> Words(Largest / WordBits + 1);
  for (Value Each : Data)
    Words[Each / WordBits] |= bit(Each);
  Data = std::move(Words);
  return IsBitmap = true;
}

void ValueSet::becomeArray() {
  SmallVector<uint64_t, 1> Values;
  forEach([&](Value Each) { Values.push_back(Each); });
  // Assignment would keep the bitmap's memory for a single value.
  std::destroy_at(&Data);
  std::construct_at(&Data, std::move(Values));
  IsBitmap = false;
  NumSorted = Data.size();
}

/// Makes room in a bitmap, or else makes it an array and returns false.
bool ValueSet::widen(uint64_t NumWords, uint64_t NumComing) {
  if (NumWords > Data.capacity() &&
      NumWords > (count() + NumComing) * ThinWordsPerValue) {
    becomeArray();
    return false;
  }
  if (NumWords > Data.size())
    Data.resize(NumWords);
  return true;
}

void ValueSet::settleArray() {
  if (Data.size() > 1) {
    if (becomeBitmap(*std::ranges::max_element(Data)))
      return;
    std::ranges::sort(Data);
    Data.erase(std::unique(Data.begin(), Data.end()), Data.end());
  }
  NumSorted = Data.size();
}

/// Bounds the memory that repeated values take.
void ValueSet::settleIfDoubled() {
  if (Data.size() > 2 * size_t(NumSorted) + 64)
    settleArray();
}

void ValueSet::insertSlowly(Value New) {
  if (IsBitmap && widen(New / WordBits + 1, 1)) {
    Data[New / WordBits] |= bit(New);
    return;
  }
  if (!Data.empty() && Data.back() == New)
    return;
  Data.push_back(New);
  settleIfDoubled();
}

void ValueSet::add(const ValueSet &Other) {
  if (empty()) {
    *this = Other;
  } else if (!Other.IsBitmap) {
    for (Value Each : Other.Data)
      insert(Each);
  } else if (IsBitmap) {
    if (Data.size() < Other.Data.size())
      Data.resize(Other.Data.size());
    uint64_t *__restrict To = Data.data();
    const uint64_t *From = Other.Data.data();
    for (size_t Index = 0, End = Other.Data.size(); Index < End; ++Index)
      To[Index] |= From[Index];
  } else if (Data.size() <= Other.Data.size() * WordBits &&
             *std::ranges::max_element(Data) / WordBits <
                 (Other.Data.size() + Data.size()) * DenseWordsPerValue) {
    SmallVector<uint64_t, 1> Old = std::move(Data);
    *this = Other;
    for (Value Each : Old)
      insert(Each);
  } else {
    Other.forEach([&](Value Each) { insert(Each); });
  }
}

void ValueSet::merge(const ValueSet &Other) {
  if (IsBitmap || Other.IsBitmap || empty()) {
    add(Other);
    settle();
    return;
  }
  // From the back, so that the values below all of Other's do not move.
  size_t Old = Data.size();
  Data.resize_for_overwrite(Old + Other.Data.size());
  auto *Unmoved = Data.begin() + Old, *To = Data.end();
  for (Value Each : reverse(Other.Data)) {
    auto *Above = std::upper_bound(Data.begin(), Unmoved, Each);
    To = std::move_backward(Above, Unmoved, To);
    *--To = Each;
    Unmoved = Above;
  }
  NumSorted = Data.size();
  becomeBitmap(Data.back());
}

void ValueSet::subtract(const ValueSet &Other) {
  if (!IsBitmap) {
    llvm::erase_if(Data, [&](Value Each) { return Other.contains(Each); });
  } else if (Other.IsBitmap) {
    uint64_t *__restrict To = Data.data();
    const uint64_t *From = Other.Data.data();
    size_t End = std::min(Data.size(), Other.Data.size());
    for (size_t Index = 0; Index < End; ++Index)
      To[Index] &= ~From[Index];
  } else {
    for (Value Each : Other.Data) {
      if (Each / WordBits >= Data.size())
        break;
      Data[Each / WordBits] &= ~bit(Each);
    }
  }
  restoreInvariant();
}

void ValueSet::assignIntersection(const ValueSet &Left, const ValueSet &Right) {
  assert(this != &Left && this != &Right);
  clear();
  if (Left.IsBitmap && Right.IsBitmap) {
    IsBitmap = true;
    Data.resize_for_overwrite(std::min(Left.Data.size(), Right.Data.size()));
    uint64_t *__restrict To = Data.data();
    const uint64_t *First = Left.Data.data(), *Second = Right.Data.data();
    for (size_t Index = 0, End = Data.size(); Index < End; ++Index)
      To[Index] = First[Index] & Second[Index];
  } else {
    bool WalksLeft = !Left.IsBitmap &&
                     (Right.IsBitmap || Left.Data.size() < Right.Data.size());
    const ValueSet &Walked = WalksLeft ? Left : Right;
    const ValueSet &Probed = WalksLeft ? Right : Left;
    if (!Probed.IsBitmap && Probed.Data.size() < 8 * Walked.Data.size())
      std::ranges::set_intersection(Left.Data, Right.Data,
                                    std::back_inserter(Data));
    else
      copy_if(Walked.Data, std::back_inserter(Data),
              [&](Value Each) { return Probed.contains(Each); });
  }
  restoreInvariant();
}

void ValueSet::keepBetween(Value First, Value End) {
  if (!IsBitmap) {
    llvm::erase_if(Data,
                   [&](Value Each) { return Each < First || Each >= End; });
  } else {
    if (End / WordBits < Data.size()) {
      Data.truncate(End / WordBits + 1);
      Data.back() &= bit(End) - 1;
    }
    size_t NumBelow = std::min<uint64_t>(First / WordBits, Data.size());
    std::fill_n(Data.begin(), NumBelow, 0);
    if (NumBelow < Data.size())
      Data[NumBelow] &= ~(bit(First) - 1);
  }
  restoreInvariant();
}

void ValueSet::erase(Value Old) {
  if (!IsBitmap)
    llvm::erase(Data, Old);
  else if (Old / WordBits < Data.size())
    Data[Old / WordBits] &= ~bit(Old);
  restoreInvariant();
}

uint64_t ValueSet::compact() {
  uint64_t Count = count();
  if (IsBitmap && Data.size() > Count * ThinWordsPerValue)
    becomeArray();
  return Count;
}

} // namespace pta::datalog
