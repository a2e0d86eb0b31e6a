//===- SetPool.h - Immutable, interned sets -------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// A set is a sparse bitmap, stored once. Equal sets have equal ids, so a copy
/// is free and operations are remembered by id.
//===----------------------------------------------------------------------===//

#ifndef PTA_SOLVER_SETPOOL_H
#define PTA_SOLVER_SETPOOL_H

#include "pta/Facts/Ids.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/bit.h"
#include "llvm/Support/Allocator.h"

namespace pta {

enum class SetId : uint32_t { Empty };

class SetPool {
public:
  SetPool();

  SetId singleton(uint32_t Element);
  /// The elements may repeat and come in any order.
  SetId make(llvm::ArrayRef<uint32_t> Elements);
  SetId unite(SetId Left, SetId Right);
  SetId unite(llvm::ArrayRef<SetId> Parts);
  SetId subtract(SetId Left, SetId Right);
  SetId intersect(SetId Left, SetId Right);

  bool contains(SetId Set, uint32_t Element) const;
  uint32_t size(SetId Set) const { return Sets[Set].Size; }
  uint32_t front(SetId Set) const {
    const Entry &Found = Sets[Set];
    return Found.indexes()[0] * 64 + llvm::countr_zero(Found.Words[0]);
  }

  /// In increasing order. \p Visit may make new sets.
  template <typename Visitor> void forEach(SetId Set, Visitor Visit) {
    Entry Found = Sets[Set];
    Work += Found.Size;
    for (uint32_t I = 0; I != Found.NumWords; ++I)
      for (uint64_t Bits = Found.Words[I]; Bits; Bits &= Bits - 1)
        Visit(Found.indexes()[I] * 64 + llvm::countr_zero(Bits));
  }

  size_t bytes() const { return Storage.getBytesAllocated(); }
  /// Steps taken so far, here and by whoever uses the pool.
  uint64_t Work = 0;

private:
  /// The words that are not zero, followed in memory by their indexes.
  struct Entry {
    const uint64_t *Words;
    uint32_t NumWords;
    uint32_t Size;

    const uint32_t *indexes() const {
      return reinterpret_cast<const uint32_t *>(Words + NumWords);
    }
  };
  enum Operation : uint8_t { Union, Difference, Intersection };
  struct Remembered {
    SetId Left, Right, Result;
  };
  struct Bucket {
    uint32_t Hash;
    SetId Set;
  };

  template <Operation Op> SetId combine(SetId Left, SetId Right);
  Remembered &recall(Operation Op, SetId Left, SetId Right);
  void accumulate(uint32_t Index, uint64_t Bits);
  SetId internAccumulated();
  /// Interns the first \p NumWords of the scratch arrays.
  SetId intern(uint32_t NumWords);
  SetId store(uint32_t NumWords);
  void reserveScratch(size_t NumWords);

  llvm::BumpPtrAllocator Storage;
  Table<SetId, Entry> Sets;
  std::vector<SetId> Singletons;
  std::vector<Bucket> Buckets;
  uint32_t NumHashed = 0;
  std::vector<Remembered> Cache[3]; ///< Lossy, and by operation.
  std::vector<uint64_t> ScratchWords;
  std::vector<uint32_t> ScratchIndexes;
  /// A dense bitmap that is zero between operations, and a bit for each of its
  /// words that is not.
  std::vector<uint64_t> Dense, DenseSummary;
};

} // namespace pta

#endif // PTA_SOLVER_SETPOOL_H
