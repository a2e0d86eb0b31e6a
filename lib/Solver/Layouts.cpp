//===- Layouts.cpp - What records say about bytes -------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Layouts.h"
#include <numeric>

using namespace llvm;
using namespace pta;

Offsets Offsets::make(int64_t Offset, uint32_t Stride) {
  if (Stride)
    return {int32_t((Offset % Stride + Stride) % Stride), Stride};
  return isInt<31>(Offset) ? Offsets{int32_t(Offset), 0} : any();
}

Offsets Offsets::relativeTo(Offsets Origin) const {
  return make(int64_t(Offset) - Origin.Offset, std::gcd(Stride, Origin.Stride));
}

bool Offsets::meets(uint32_t Width, uint64_t Size) const {
  if (Stride)
    return uint32_t(Offset) < Size || Offset + Width > Stride;
  return Offset < int64_t(Size) && Offset + int64_t(Width) > 0;
}

/// The size of an array that may run on.
static constexpr uint64_t Endless = 1ULL << 40;
static uint64_t reachOf(const Member &Part) {
  return Part.Size ? Part.Size : Endless;
}

bool Layouts::isPadding(const Member &Part) const {
  return !Part.Named && Part.Type == RecordId::None && Part.ElementSize == 1;
}

/// Whether the record is laid out like the links of a tree node, which the
/// runtime library changes by their offsets.
bool Layouts::isLinks(const Record &Whole) const {
  return Whole.NumMembers == 4 && all_of(Whole.members(), [&](MemberId Id) {
           const Member &Part = Input.Members[Id];
           return Part.Offset ? Part.Form == Member::Pointer
                              : Part.Form == Member::Scalar && Part.Size == 4;
         });
}

Layouts::Layouts(const Program &Input)
    : Input(Input), Traits(Input.Records.size()), Fields(Input.Members.size()) {
  constexpr unsigned MaxPlainWords = 3;
  for (RecordId Id : Input.Records.ids()) {
    const Record &Whole = Input.Records[Id];
    RecordTraits &Own = Traits[Id];
    if (!Whole.NumMembers)
      continue;
    for (MemberId Index : Whole.members()) {
      const Member &Part = Input.Members[Index];
      bool Nested = Part.Form == Member::Aggregate;
      Own.HasArray |= Nested
                          ? Traits[Part.Type].HasArray
                          : !isScalar(Part) &&
                                (Part.Named || Part.Size >= Input.PointerSize);
      if (Own.LeadingPointerBytes == Part.Offset)
        Own.LeadingPointerBytes += Nested
                                       ? Traits[Part.Type].LeadingPointerBytes
                                   : Part.Form == Member::Pointer ? Part.Size
                                                                  : 0;
      if (Part.Named)
        Own.Extent = Part.Offset + 1;
    }
    // A union is its most aligned member and padding, and linked IR may have
    // lost the name that says so.
    const Member &First = Input.Members[Whole.FirstMember];
    Own.MayBeUnion =
        First.Form == Member::Storage ||
        (!Input.FromSource &&
         (Whole.NumMembers == 1 ||
          (Whole.NumMembers == 2 &&
           isPadding(Input.Members[MemberId(raw(Whole.FirstMember) + 1)]))));
    Own.Ambiguous = !Input.FromSource &&
                    Whole.Size <= MaxPlainWords * Input.PointerSize &&
                    Own.LeadingPointerBytes == Whole.Size;
    Own.Ambiguous |= isLinks(Whole);
    Own.Loose = Whole.Punnable && !Own.Ambiguous;
    bool Wrapper = Whole.NumMembers == 1 && !isScalar(First) &&
                   (First.Form != Member::Array || !Input.FromSource);
    for (MemberId Index : Whole.members()) {
      const Member &Part = Input.Members[Index];
      Fields[Index] = Part.Named && !Wrapper && !Own.Ambiguous;
      Own.HasFields |= Fields[Index] || (Part.Type != RecordId::None &&
                                         Traits[Part.Type].HasFields);
    }
  }
}

void Layouts::forEachField(RecordId Id, Offsets At, uint32_t Width,
                           function_ref<void(MemberId, Offsets)> Report) const {
  for (MemberId Index : Input.Records[Id].members()) {
    const Member &Part = Input.Members[Index];
    if (!At.Stride && Part.Offset >= At.Offset + int64_t(Width))
      return;
    Offsets Inside = At.shifted(-int64_t(Part.Offset));
    if (!Inside.meets(Width, reachOf(Part)))
      continue;
    if (Fields[Index])
      Report(Index, Inside);
    else if (Part.Form == Member::Array && Part.Type != RecordId::None)
      forEachField(Part.Type, Inside.relativeTo({0, Part.ElementSize}), Width,
                   Report);
    else if (Part.Type != RecordId::None)
      forEachField(Part.Type, Inside, Width, Report);
  }
}

/// A base class has a type of its own, without padding and virtual bases.
bool Layouts::isBaseSubobjectOf(RecordId Part, RecordId Whole) const {
  const Record &Base = Input.Records[Part], &Complete = Input.Records[Whole];
  if (Base.NumMembers > Complete.NumMembers ||
      (Base.Name && Complete.Name && Base.Name != Complete.Name))
    return false;
  for (auto [Index, Id] : enumerate(Complete.members())) {
    const Member &Outer = Input.Members[Id];
    if (Index >= Base.NumMembers) {
      if (Outer.Named)
        return false;
      continue;
    }
    const Member &Inner =
        Input.Members[MemberId(raw(Base.FirstMember) + Index)];
    if (std::tie(Inner.Offset, Inner.Form, Inner.Type, Inner.ElementSize) !=
        std::tie(Outer.Offset, Outer.Form, Outer.Type, Outer.ElementSize))
      return false;
  }
  return true;
}

Fit Layouts::fit(const Member &Holder, Offsets At, RecordId View, bool Loose) {
  if (!At.meets(1, reachOf(Holder)) || At.Offset < 0)
    return Fit::Misfit;
  if (Holder.Type != RecordId::None) {
    if (Holder.Form == Member::Array)
      At = At.relativeTo({0, Holder.ElementSize});
    return fit(Holder.Type, At, View, Loose);
  }
  if (At.Offset + uint64_t(extentOf(View)) > reachOf(Holder))
    return Fit::Misfit;
  if (Holder.Form == Member::Array || Holder.Form == Member::Storage)
    return Fit::Overlay;
  return Loose && Holder.Size >= Input.PointerSize && At.Stride != 1
             ? Fit::Pun
             : Fit::Misfit;
}

Fit Layouts::findInside(RecordId Holder, Offsets At, RecordId View,
                        bool Loose) {
  const Record &Whole = Input.Records[Holder];
  if (!At.Offset && Holder == View)
    return Fit::Declared;
  Fit Best = Fit::Misfit;
  for (MemberId Index : Whole.members()) {
    const Member &Part = Input.Members[Index];
    Best = std::max(Best,
                    fit(Part, At.shifted(-int64_t(Part.Offset)), View, Loose));
  }
  if (Best < Fit::InUnion && Traits[Holder].MayBeUnion &&
      At.Offset + extentOf(View) <= Whole.Size)
    return Fit::InUnion;
  if (Best < Fit::Overlay && !At.Offset && isBaseSubobjectOf(Holder, View))
    return Fit::Overlay;
  if (Best == Fit::Misfit &&
      (Loose || (isLoose(Holder) && !isAmbiguous(View))) &&
      commonPrefix(Holder, At.Offset, View))
    return Fit::Pun;
  return Best;
}

Fit Layouts::fit(RecordId Holder, Offsets At, RecordId View, bool Loose) {
  if (At.Offset < 0)
    return Fit::Misfit;
  std::pair Key(pairKey(Holder, View),
                pairKey(At.Offset, At.Stride * 2 + Loose));
  if (auto Known = Fits.find(Key); Known != Fits.end())
    return Known->second;
  Fit Result = findInside(Holder, At, View, Loose);
  return Fits[Key] = Result;
}

/// Bytes of padding or of a union, and those of a pointer. A number's bytes
/// have its size as their code.
static constexpr char AnyByte = 0, PointerByte = 'p';
static constexpr uint32_t MaxShapeSize = 1024;

const std::string &Layouts::shapeOf(RecordId Id) {
  if (!Traits[Id].Shape.empty())
    return Traits[Id].Shape;
  const Record &Whole = Input.Records[Id];
  std::string Shape(std::min(Whole.Size, MaxShapeSize), AnyByte);
  for (MemberId Index : Whole.members()) {
    const Member &Part = Input.Members[Index];
    if (Part.Form == Member::Storage)
      break;
    if (isPadding(Part))
      continue;
    bool Words =
        Part.Form == Member::Pointer ||
        (Part.Form == Member::Array && Part.ElementSize == Input.PointerSize);
    StringRef Inner =
        Part.Type == RecordId::None ? "" : StringRef(shapeOf(Part.Type));
    for (uint32_t At = 0; At < Part.Size && Part.Offset + At < Shape.size();
         ++At)
      Shape[Part.Offset + At] = !Inner.empty() ? Inner[At % Inner.size()]
                                : Words        ? PointerByte
                                               : char(Part.ElementSize);
  }
  return Traits[Id].Shape = std::move(Shape);
}

uint32_t Layouts::commonPrefix(RecordId Holder, uint32_t Offset,
                               RecordId View) {
  StringRef Outer = StringRef(shapeOf(Holder)).substr(Offset),
            Inner = shapeOf(View);
  // Records that part ways need more in common than pointers, or than a member
  // whose fields they share anyway.
  const Member &First = Input.Members[Input.Records[Holder].FirstMember];
  bool SameBase =
      !Offset && First.Type != RecordId::None &&
      First.Type == Input.Members[Input.Records[View].FirstMember].Type;
  for (uint32_t At = 0; At < Outer.size() && At < Inner.size(); ++At)
    if (Outer[At] != Inner[At])
      return SameBase || !At ? 0 : At;
  uint32_t Size = Input.Records[Holder].Size;
  return Offset < Size ? std::min(Size - Offset, Input.Records[View].Size) : 0;
}
