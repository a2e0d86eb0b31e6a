//===- Ids.h - Typed indexes ----------------------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Each kind of id is its own type and indexes its own table.
//===----------------------------------------------------------------------===//

#ifndef PTA_FACTS_IDS_H
#define PTA_FACTS_IDS_H

#include "llvm/ADT/DenseMapInfo.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"
#include <cassert>
#include <cstdint>
#include <vector>

namespace pta {

/// A function or a global variable. Ids are local to a Unit until it is linked.
enum class SymbolId : uint32_t { None = ~0U - 2 };
/// A struct, class or union.
enum class RecordId : uint32_t { None = ~0U - 2 };
/// A member of a record.
enum class MemberId : uint32_t { None = ~0U - 2 };
/// A source file.
enum class FileId : uint32_t { None = ~0U - 2 };
/// A value inside one function that may hold pointers.
enum class VarId : uint32_t { None = ~0U - 2 };

template <typename Id> constexpr uint32_t raw(Id Value) {
  return static_cast<uint32_t>(Value);
}

/// Two ids as one key of a hash table.
template <typename High, typename Low>
constexpr uint64_t pairKey(High First, Low Second) {
  return uint64_t(raw(First)) << 32 | raw(Second);
}

/// A vector that is indexed by \p Id.
template <typename Id, typename T> class Table : public std::vector<T> {
  using Base = std::vector<T>;

public:
  using Base::Base;

  T &operator[](Id Index) {
    assert(raw(Index) < this->size());
    return Base::operator[](raw(Index));
  }
  const T &operator[](Id Index) const {
    assert(raw(Index) < this->size());
    return Base::operator[](raw(Index));
  }
  Id add(T Value) {
    this->push_back(std::move(Value));
    return Id(this->size() - 1);
  }
  /// The ids that exist now.
  auto ids() const {
    return llvm::map_range(llvm::seq<uint32_t>(0, this->size()),
                           [](uint32_t Index) { return Id(Index); });
  }
};

} // namespace pta

#endif // PTA_FACTS_IDS_H
