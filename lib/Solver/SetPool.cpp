//===- SetPool.cpp - Immutable, interned sets -----------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "pta/Solver/SetPool.h"
#include "llvm/Support/MathExtras.h"
#include <cstring>

using namespace llvm;
using namespace pta;

static constexpr uint64_t Mixer = 0x9e3779b97f4a7c15;
static constexpr size_t MinCacheSize = 1 << 10, MaxCacheSize = 1 << 17;

SetPool::SetPool() : Buckets(MinCacheSize) {
  Sets.add({nullptr, 0, 0});
  for (std::vector<Remembered> &Results : Cache)
    Results.resize(MinCacheSize);
  reserveScratch(1);
}

void SetPool::reserveScratch(size_t NumWords) {
  if (ScratchWords.size() >= NumWords)
    return;
  ScratchWords.resize(2 * NumWords);
  ScratchIndexes.resize(2 * NumWords);
}

SetId SetPool::store(uint32_t NumWords) {
  auto *Words = Storage.Allocate<uint64_t>(NumWords + (NumWords + 1) / 2);
  std::memcpy(Words, ScratchWords.data(), NumWords * sizeof(uint64_t));
  std::memcpy(Words + NumWords, ScratchIndexes.data(),
              NumWords * sizeof(uint32_t));
  uint32_t Size = 0;
  for (uint64_t Word : ArrayRef(Words, NumWords))
    Size += llvm::popcount(Word);
  return Sets.add({Words, NumWords, Size});
}

SetId SetPool::singleton(uint32_t Element) {
  if (Element >= Singletons.size())
    Singletons.resize(2 * size_t(Element) + 1);
  if (Singletons[Element] == SetId::Empty) {
    ScratchIndexes[0] = Element / 64;
    ScratchWords[0] = uint64_t(1) << Element % 64;
    Singletons[Element] = store(1);
  }
  return Singletons[Element];
}

SetId SetPool::intern(uint32_t NumWords) {
  if (!NumWords)
    return SetId::Empty;
  if (NumWords == 1 && has_single_bit(ScratchWords[0]))
    return singleton(ScratchIndexes[0] * 64 + countr_zero(ScratchWords[0]));

  // A sum, so that no step waits for the one before it.
  uint64_t Sum = 0;
  for (uint32_t I = 0; I != NumWords; ++I) {
    uint64_t Mixed = (ScratchWords[I] + ScratchIndexes[I] * Mixer) * Mixer;
    Sum += (Mixed ^ Mixed >> 29) * Mixer;
  }
  auto Hash = uint32_t(Sum >> 32);
  size_t Slot = Hash & (Buckets.size() - 1);
  for (; Buckets[Slot].Set != SetId::Empty;
       Slot = (Slot + 1) & (Buckets.size() - 1)) {
    if (Buckets[Slot].Hash != Hash)
      continue;
    const Entry &Old = Sets[Buckets[Slot].Set];
    if (Old.NumWords == NumWords &&
        std::equal(Old.Words, Old.Words + NumWords, ScratchWords.data()) &&
        std::equal(Old.indexes(), Old.indexes() + NumWords,
                   ScratchIndexes.data()))
      return Buckets[Slot].Set;
  }
  SetId New = store(NumWords);
  Buckets[Slot] = {Hash, New};
  if (++NumHashed * 2 < Buckets.size())
    return New;

  std::vector<Bucket> Larger(Buckets.size() * 4);
  for (Bucket Old : Buckets) {
    if (Old.Set == SetId::Empty)
      continue;
    for (Slot = Old.Hash;
         Larger[Slot &= Larger.size() - 1].Set != SetId::Empty;)
      ++Slot;
    Larger[Slot] = Old;
  }
  Buckets = std::move(Larger);
  if (Buckets.size() <= 2 * MaxCacheSize)
    for (std::vector<Remembered> &Results : Cache)
      Results.assign(Buckets.size() / 2, {});
  return New;
}

void SetPool::accumulate(uint32_t Index, uint64_t Bits) {
  if (Index >= Dense.size()) {
    Dense.resize(alignTo(2 * size_t(Index) + 1, 64));
    DenseSummary.resize(Dense.size() / 64);
    reserveScratch(Dense.size());
  }
  Dense[Index] |= Bits;
  DenseSummary[Index / 64] |= uint64_t(1) << Index % 64;
}

SetId SetPool::internAccumulated() {
  uint32_t NumWords = 0;
  for (auto [Group, Summary] : enumerate(DenseSummary))
    for (; Summary; Summary &= Summary - 1, ++NumWords) {
      uint32_t Index = Group * 64 + countr_zero(Summary);
      ScratchIndexes[NumWords] = Index;
      ScratchWords[NumWords] = std::exchange(Dense[Index], 0);
    }
  Work += NumWords / 4;
  return intern(NumWords);
}

SetId SetPool::make(ArrayRef<uint32_t> Elements) {
  if (Elements.size() < 2)
    return Elements.empty() ? SetId::Empty : singleton(Elements.front());
  for (uint32_t Element : Elements)
    accumulate(Element / 64, uint64_t(1) << Element % 64);
  return internAccumulated();
}

SetId SetPool::unite(ArrayRef<SetId> Parts) {
  if (Parts.size() <= 2)
    return Parts.empty() ? SetId::Empty : unite(Parts.front(), Parts.back());
  for (SetId Part : Parts) {
    const Entry &Found = Sets[Part];
    Work += 1 + Found.NumWords / 8;
    for (uint32_t I = 0; I != Found.NumWords; ++I)
      accumulate(Found.indexes()[I], Found.Words[I]);
  }
  return internAccumulated();
}

SetPool::Remembered &SetPool::recall(Operation Op, SetId Left, SetId Right) {
  return Cache[Op]
              [(pairKey(Left, Right) * Mixer >> 40) & (Cache[Op].size() - 1)];
}

template <SetPool::Operation Op>
SetId SetPool::combine(SetId Left, SetId Right) {
  if (Remembered &Old = recall(Op, Left, Right);
      Old.Left == Left && Old.Right == Right)
    return Old.Result;

  Entry A = Sets[Left], B = Sets[Right];
  reserveScratch(A.NumWords + B.NumWords);
  Work += 1 + (A.NumWords + B.NumWords) / 8;
  const uint32_t *IndexesA = A.indexes(), *IndexesB = B.indexes();
  uint64_t *Words = ScratchWords.data();
  uint32_t *Indexes = ScratchIndexes.data();
  uint32_t I = 0, J = 0, Count = 0;
  uint64_t OnlyA = 0, OnlyB = 0;
  while (I != A.NumWords && J != B.NumWords) {
    uint32_t Index = std::min(IndexesA[I], IndexesB[J]);
    bool InA = IndexesA[I] == Index, InB = IndexesB[J] == Index;
    uint64_t X = A.Words[I] & -uint64_t(InA), Y = B.Words[J] & -uint64_t(InB);
    uint64_t Word = Op == Union ? X | Y : Op == Difference ? X & ~Y : X & Y;
    OnlyA |= X & ~Y;
    OnlyB |= Y & ~X;
    Words[Count] = Word;
    Indexes[Count] = Index;
    Count += Word != 0;
    I += InA;
    J += InB;
  }
  auto AppendRest = [&](const Entry &From, uint32_t First) {
    std::copy(From.Words + First, From.Words + From.NumWords, Words + Count);
    std::copy(From.indexes() + First, From.indexes() + From.NumWords,
              Indexes + Count);
    Count += From.NumWords - First;
  };
  bool AWithinB = !OnlyA && I == A.NumWords,
       BWithinA = !OnlyB && J == B.NumWords;
  SetId Result = SetId::Empty;
  if (Op != Difference && (AWithinB || BWithinA)) {
    Result = AWithinB == (Op == Union) ? Right : Left;
  } else {
    if (Op != Intersection)
      AppendRest(A, I);
    if (Op == Union)
      AppendRest(B, J);
    Result = intern(Count);
  }
  recall(Op, Left, Right) = {Left, Right, Result};
  return Result;
}

SetId SetPool::unite(SetId Left, SetId Right) {
  if (Left > Right)
    std::swap(Left, Right);
  return Left == SetId::Empty || Left == Right ? Right
                                               : combine<Union>(Left, Right);
}

SetId SetPool::subtract(SetId Left, SetId Right) {
  if (Left == Right || Left == SetId::Empty)
    return SetId::Empty;
  return Right == SetId::Empty ? Left : combine<Difference>(Left, Right);
}

SetId SetPool::intersect(SetId Left, SetId Right) {
  if (Left > Right)
    std::swap(Left, Right);
  return Left == SetId::Empty || Left == Right
             ? Left
             : combine<Intersection>(Left, Right);
}

bool SetPool::contains(SetId Set, uint32_t Element) const {
  const Entry &Found = Sets[Set];
  ArrayRef Indexes(Found.indexes(), Found.NumWords);
  const uint32_t *At = lower_bound(Indexes, Element / 64);
  return At != Indexes.end() && *At == Element / 64 &&
         Found.Words[At - Indexes.begin()] >> Element % 64 & 1;
}
