//===- Paths.cpp - Where a path leads -------------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Each step from a set of places is remembered by the set's id. Arithmetic
/// that leaves a field goes on from each place that the field's record was
/// selected from, as `container_of` needs.
//===----------------------------------------------------------------------===//

#include "Memory.h"
#include <numeric>

using namespace llvm;
using namespace pta;

/// Maps each place of \p From, and remembers the result for a larger set.
template <typename Mapper>
static SetId mapPlaces(SetPool &Sets, DenseMap<uint64_t, SetId> &Known,
                       SetId From, uint32_t Key, Mapper Map) {
  bool Remember = Sets.size(From) > 1;
  if (Remember)
    if (auto Found = Known.find(pairKey(From, Key)); Found != Known.end())
      return Found->second;
  SmallVector<uint32_t, 64> Mapped;
  Sets.forEach(From, [&](uint32_t Element) {
    auto Id = PlaceId(Element);
    if (PlaceId To = isUnknown(Id) ? PlaceId::Unknown : Map(Id);
        To != PlaceId::None)
      Mapped.push_back(raw(To));
  });
  SetId Result = Sets.make(Mapped);
  if (Remember)
    Known[pairKey(From, Key)] = Result;
  return Result;
}

SetId Memory::selectField(SetId Bases, const Path &At) {
  MemberId Field = At.Member;
  RecordId Record = Input.Members[Field].Parent;
  // The objects that the record fits are the same for all its fields.
  SetId Holders = mapPlaces(Sets, Owners, Bases, raw(Record) * 2 + At.Loose,
                            [&](PlaceId Base) {
                              return objectAt(Base).Form == Object::Library ||
                                             sight(Base, Record, At.Loose)
                                         ? holderOf(Base)
                                         : PlaceId::None;
                            });
  return fieldsOf(Holders, Field);
}

SetId Memory::selectByOffset(SetId Bases, const Path &At) {
  const Member &Field = Input.Members[At.Member];
  bool MayPun = At.Loose && Input.Records[Field.Parent].Punnable;
  return mapPlaces(Sets, ByOffset, Bases, raw(At.Member) * 2 + At.Loose,
                   [&](PlaceId Base) {
                     if (objectAt(Base).Form == Object::Library)
                       return Base;
                     if (!sight(Base, Field.Parent, At.Loose))
                       return PlaceId::None;
                     RegionId In = Places[Base].In;
                     return place(In, Places[Base].At.shifted(Field.Offset),
                                  true, MayPun ? MemberId::None : At.Member);
                   });
}

SetId Memory::ownersOf(SetId Bases) {
  return mapPlaces(Sets, Owners, Bases, raw(RecordId::None), [&](PlaceId Base) {
    Object::Kind Form = ownerOf(Base).Form;
    bool HasFields = Form != Object::Nothing && Form != Object::Function &&
                     !ownerOf(Base).isVTable();
    return HasFields ? holderOf(Base) : PlaceId::None;
  });
}

SetId Memory::fieldsOf(SetId Holders, MemberId Field) {
  return mapPlaces(Sets, Selections, Holders, raw(Field), [&](PlaceId Holder) {
    ObjectId Owner = Regions[Places[Holder].In].Owner;
    if (Objects[Owner].Form == Object::Library)
      return Holder;
    return hasRoomFor(Owner, Field) ? Regions[fieldRegion(Owner, Field)].Start
                                    : PlaceId::None;
  });
}

static std::pair<uint64_t, uint64_t> keyOf(uint32_t Subject, int32_t Offset,
                                           uint32_t Stride, unsigned Mode) {
  return {pairKey(Subject, Mode), pairKey(Offset, Stride)};
}

Memory::Destination Memory::shift(SetId From, const Path &By) {
  if (!By.Offset && !By.Stride)
    return {From};
  WideKey Key =
      keyOf(raw(From), By.Offset, By.Stride, By.Use << 1 | By.Unbounded);
  bool Remember = Sets.size(From) > 1;
  if (Remember)
    if (auto Found = Shifts.find(Key); Found != Shifts.end())
      return Found->second;

  SmallVector<uint32_t, 64> Moved;
  SmallVector<NodeId> Beyond;
  Sets.forEach(From, [&](uint32_t Element) {
    NodeId Exit = NodeId::None;
    if (PlaceId To = shift(PlaceId(Element), By, Exit); To != PlaceId::None)
      Moved.push_back(raw(To));
    if (Exit != NodeId::None)
      Beyond.push_back(Exit);
  });
  Destination Result{Sets.make(Moved)};
  if (!Beyond.empty()) {
    Result.More = all_equal(Beyond) ? Beyond.front() : Graph.addNodes();
    for (NodeId Exit : Beyond)
      Graph.link(Exit, Result.More);
  }
  if (Remember)
    Shifts[Key] = Result;
  return Result;
}

/// Whether stepping by a variable amount may take a pointer out of \p Field.
/// Programs use adjacent scalars as an array, and a first member as a base.
static bool stepsOut(const Member &Field, const Path &By, bool Loose) {
  if (By.Unbounded || !Loose)
    return By.Unbounded;
  if (isScalar(Field))
    return true;
  return Field.Form != Member::Array && !Field.Offset && Field.Size &&
         By.Stride % Field.Size;
}

PlaceId Memory::shift(PlaceId From, const Path &By, NodeId &Exit) {
  RegionId In = Places[From].In;
  Offsets At = Places[From].At;
  Offsets To = Offsets::make(int64_t(At.Offset) + By.Offset,
                             std::gcd(At.Stride, By.Stride));
  if (By.Stride > 1 && !By.Unbounded && At.Stride == 1)
    To = Offsets::anyElement();
  if (Regions[In].Field == MemberId::None) {
    const Object &Whole = Objects[Regions[In].Owner];
    if (Whole.Form == Object::Nothing || Whole.Form == Object::Function ||
        Whole.Form == Object::Library)
      return From;
    if (!To.Stride &&
        (To.Offset < 0 || (Whole.Size && uint32_t(To.Offset) > Whole.Size)))
      return By.Unbounded ? place(In, Offsets::any()) : PlaceId::None;
    return place(In, To);
  }

  const Member &Field = Input.Members[Regions[In].Field];
  bool Outside =
      !To.Stride &&
      (To.Offset < 0 || (Field.Size && uint32_t(To.Offset) >= Field.Size));
  if (Outside || (By.Stride &&
                  stepsOut(Field, By, Input.Records[Field.Parent].Punnable))) {
    Exit = leaveField(In, To, By.Unbounded);
    return By.Use == Path::Copied && !Outside ? place(In, To) : PlaceId::None;
  }
  // In an array, a constant step may stay or may go to what contains it.
  bool Back = By.Offset < 0 && uint32_t(-By.Offset) >= Field.Offset &&
              By.Offset % int32_t(Word) == 0;
  bool Past = Field.Size && By.Offset >= int32_t(Field.Size);
  if (To.Stride && !By.Stride && By.Unbounded)
    Exit = leaveField(In, To, true);
  else if (To.Stride && !By.Stride && (Back || Past))
    Exit = leaveField(In, {By.Offset, 0}, false);
  return place(In, To);
}

NodeId Memory::leaveField(RegionId From, Offsets InField, bool Unbounded) {
  constexpr unsigned MaxExits = 16;
  const Member &Field = Input.Members[Regions[From].Field];
  FrameId Parent = frameOf(Regions[From].Owner, Field.Parent);
  Offsets At = InField.shifted(Field.Offset);
  auto Key = [&] {
    return keyOf(raw(Parent), At.Offset, At.Stride, Unbounded);
  };
  if (Frames[Parent].NumExits >= MaxExits && !Exits.contains(Key())) {
    At = Offsets::any();
    Unbounded = true;
  }
  auto [Entry, New] = Exits.try_emplace(Key());
  if (!New)
    return Entry->second;
  NodeId Exit = Entry->second = Graph.addNodes();
  ++Frames[Parent].NumExits;
  access(Move, Exit, basesOf(Parent),
         {.Offset = At.Offset, .Stride = At.Stride, .Unbounded = Unbounded});
  return Exit;
}
