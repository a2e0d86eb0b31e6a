//===- Layouts.h - What records say about bytes ---------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Questions about record layouts, which do not depend on any solution.
//===----------------------------------------------------------------------===//

#ifndef PTA_LIB_SOLVER_LAYOUTS_H
#define PTA_LIB_SOLVER_LAYOUTS_H

#include "pta/Facts/Program.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace pta {

/// The byte offsets `Offset + n * Stride`, for any integer n.
struct Offsets {
  int32_t Offset = 0;
  uint32_t Stride = 0;

  static constexpr Offsets any() { return {0, 1}; }
  /// Also any offset, but known to be that of an element of some array.
  static constexpr Offsets anyElement() { return {0, 2}; }
  /// With a stride, the offset becomes the least that is not negative.
  static Offsets make(int64_t Offset, uint32_t Stride);
  /// How far from \p Origin these offsets may lie.
  Offsets relativeTo(Offsets Origin) const;
  Offsets shifted(int64_t Bytes) const { return make(Offset + Bytes, Stride); }
  /// Whether \p Width bytes at one of the offsets meet the range [0, Size).
  bool meets(uint32_t Width, uint64_t Size) const;
  bool operator==(const Offsets &) const = default;
};

inline bool isScalar(const Member &Part) {
  return Part.Form == Member::Scalar || Part.Form == Member::Pointer;
}

/// How a record relates to the memory that it is laid over, from worst to best.
enum class Fit : uint8_t {
  Misfit,   ///< No run of the program does this.
  Pun,      ///< The memory has another type, which begins alike.
  Overlay,  ///< The memory has no type of its own.
  InUnion,  ///< The same, and what else lies there may be read as this record.
  Declared, ///< The memory's type has this record there.
};

class Layouts {
public:
  explicit Layouts(const Program &Input);

  /// Whether the member has cells of its own. Otherwise it is only an offset:
  /// no code names it, or its record is too plain to be told from others.
  bool isField(MemberId Id) const { return Fields[Id]; }
  bool hasFields(RecordId Id) const { return Traits[Id].HasFields; }
  /// How many bytes the code that names the record's fields may touch.
  uint32_t extentOf(RecordId Id) const { return Traits[Id].Extent; }

  /// Whether the record's bytes may be used as another type with no evidence at
  /// the access.
  bool isLoose(RecordId Id) const { return Traits[Id].Loose; }
  /// Whether so many types have its structure that it stands for none of them.
  bool isAmbiguous(RecordId Id) const { return Traits[Id].Ambiguous; }
  bool mayHoldArray(RecordId Id) const {
    return Traits[Id].HasArray || isLoose(Id);
  }
  /// How much of the record could be taken for an array of pointers.
  uint32_t leadingPointerBytes(RecordId Id) const {
    return Traits[Id].LeadingPointerBytes;
  }

  /// Reports the outermost fields that \p Width bytes at \p At of a record
  /// overlap, with the offsets in each.
  void forEachField(RecordId Id, Offsets At, uint32_t Width,
                    llvm::function_ref<void(MemberId, Offsets)> Report) const;

  /// Lays \p View over the record \p Holder.
  Fit fit(RecordId Holder, Offsets At, RecordId View, bool Loose);
  /// Lays \p View over a member of a record.
  Fit fit(const Member &Holder, Offsets At, RecordId View, bool Loose);
  /// A code for the kind of each of the record's first bytes.
  const std::string &shapeOf(RecordId Id);
  /// For how many bytes \p View looks like \p Holder from \p Offset on.
  uint32_t commonPrefix(RecordId Holder, uint32_t Offset, RecordId View);

private:
  struct RecordTraits {
    uint32_t Extent = 1;
    uint32_t LeadingPointerBytes = 0;
    bool HasArray = false, HasFields = false;
    bool MayBeUnion = false, Ambiguous = false, Loose = false;
    std::string Shape; ///< Made on demand.
  };

  bool isLinks(const Record &Whole) const;
  bool isPadding(const Member &Part) const;
  bool isBaseSubobjectOf(RecordId Part, RecordId Whole) const;
  Fit findInside(RecordId Holder, Offsets At, RecordId View, bool Loose);

  const Program &Input;
  Table<RecordId, RecordTraits> Traits;
  Table<MemberId, uint8_t> Fields;
  llvm::DenseMap<std::pair<uint64_t, uint64_t>, Fit> Fits;
};

} // namespace pta

#endif // PTA_LIB_SOLVER_LAYOUTS_H
