//===- Cells.cpp - Regions, places and their contents ---------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// A place gets a cell when it is first accessed. Its writes and reads are
/// separate nodes, so that two things which overlap a third do not flow into
/// each other.
///
/// A vtable is never written to a scalar field of a view: that field may belong
/// to another record of the same structure, and the class must stay with the
/// object.
//===----------------------------------------------------------------------===//

#include "Memory.h"

using namespace llvm;
using namespace pta;

PlaceId Memory::addObject(const Object &New) {
  PlaceId Start = Regions[addRegion(Objects.add(New), MemberId::None)].Start;
  Starts.push_back(Start);
  if (New.isVTable())
    NewVTablePlaces.push_back(raw(Start));
  return Start;
}

const Object &Memory::ownerOf(PlaceId Id) const {
  return Objects[Regions[Places[Id].In].Owner];
}

const Object &Memory::objectAt(PlaceId Id) const {
  const Region &In = Regions[Places[Id].In];
  return Objects[In.Field == MemberId::None ? In.Owner : SharedOwner];
}

SetId Memory::vtablesIn(SetId Among) {
  VTablePlaces = Sets.unite(VTablePlaces, Sets.make(NewVTablePlaces));
  NewVTablePlaces.clear();
  return Sets.intersect(Among, VTablePlaces);
}

/// A whole object is described as if it were a member.
Member Memory::typeOf(RegionId Id) const {
  if (Regions[Id].Field != MemberId::None)
    return Input.Members[Regions[Id].Field];
  const Object &Whole = Objects[Regions[Id].Owner];
  if (Whole.Record == RecordId::None)
    return {
        .Form = Member::Storage, .Size = Whole.Size, .ElementSize = Whole.Size};
  uint32_t Element = Input.Records[Whole.Record].Size;
  return {.Form = Whole.Size == Element ? Member::Aggregate : Member::Array,
          .Type = Whole.Record,
          .Size = Whole.Size,
          .ElementSize = Element};
}

/// The elements of an array are one place.
static Offsets canonical(const Member &Type, Offsets At) {
  if (Type.Form == Member::Array)
    return At.relativeTo({0, Type.ElementSize});
  if (Type.Size && At.Stride >= Type.Size && Type.Form != Member::Storage)
    return {At.Offset, 0};
  return At;
}

Memory::RegionId Memory::addRegion(ObjectId Owner, MemberId Field) {
  RegionId Id = Regions.add({Owner, Field});
  Regions[Id].Start = Places.add({Id, canonical(typeOf(Id), {})});
  Sets.Work += 4;
  return Id;
}

Memory::RegionId Memory::fieldRegion(ObjectId Owner, MemberId Field) {
  auto [Entry, New] = FieldRegions.try_emplace(pairKey(Owner, Field));
  if (New)
    Entry->second = addRegion(Owner, Field);
  return Entry->second;
}

PlaceId Memory::place(RegionId In, Offsets At, bool Limited) {
  constexpr unsigned MaxPlaces = 128;
  At = canonical(typeOf(In), At);
  if (Places[Regions[In].Start].At == At)
    return Regions[In].Start;
  auto Key = [&] { return std::pair(raw(In), pairKey(At.Offset, At.Stride)); };
  if (Limited && Regions[In].NumPlaces >= MaxPlaces &&
      !PlaceIds.contains(Key()))
    At = Offsets::any();
  auto [Entry, New] = PlaceIds.try_emplace(Key());
  if (New) {
    Entry->second = Places.add({In, At});
    Regions[In].NumPlaces += Limited;
    if (objectAt(Entry->second).isVTable())
      NewVTablePlaces.push_back(raw(Entry->second));
    Sets.Work += 4;
  }
  return Entry->second;
}

PlaceId Memory::placeAt(PlaceId Start, int32_t Offset) {
  if (!Offset || objectAt(Start).Form == Object::Function)
    return Start;
  return place(Places[Start].In,
               Offset < 0 ? Offsets::any() : Offsets{Offset, 0}, false);
}

NodeId Memory::initialValue(PlaceId Start, std::optional<uint32_t> Offset) {
  PlaceId Cell = withCell(placeAt(Start, Offset ? int32_t(*Offset) : -1));
  return Places[Cell].Write;
}

NodeId Memory::nodeOf(Access Op, PlaceId Id) {
  const Object &Whole = objectAt(Id);
  if (Whole.Form == Object::Function || (Op != Load && Whole.isReadOnly()))
    return NodeId::None;
  withCell(Id);
  if (Op != SetVTable)
    return Op == Load ? Places[Id].Read : Places[Id].Write;
  if (Places[Id].WriteVTable == NodeId::None) {
    Places[Id].WriteVTable = Graph.addNodes();
    Graph.link(Places[Id].WriteVTable, Places[Id].Read);
    forEachCell(Places[Id].In,
                [&](PlaceId Other) { tieOverlapping(Id, Other); });
    tieToViews(Id, true);
  }
  return Places[Id].WriteVTable;
}

void Memory::tieOverlapping(PlaceId Left, PlaceId Right) {
  ++Sets.Work;
  if (Left == Right ||
      !Places[Left].At.relativeTo(Places[Right].At).meets(Word, Word))
    return;
  for (auto [From, To] : {std::pair(Left, Right), std::pair(Right, Left)}) {
    Graph.link(Places[From].Write, Places[To].Read);
    Graph.link(Places[From].WriteVTable, Places[To].Read);
  }
}

PlaceId Memory::withCell(PlaceId Id) {
  if (Places[Id].Read != NodeId::None)
    return Id;
  RegionId In = Places[Id].In;
  Offsets At = Places[Id].At;
  Member Type = typeOf(In);
  bool IsFirst = Regions[In].FirstWord == PlaceId::None &&
                 Regions[In].FirstIrregular == PlaceId::None;
  Places[Id].Write = Places[Id].Read = Graph.addNodes();
  if (Type.Size > Word || !Type.Size) {
    Places[Id].Read = Graph.addNodes();
    Graph.link(Places[Id].Write, Places[Id].Read);
  }

  bool IsWord = !At.Stride && At.Offset % int32_t(Word) == 0;
  auto TieAll = [&](PlaceId Other) {
    for (; Other != PlaceId::None; Other = Places[Other].NextCell)
      tieOverlapping(Id, Other);
  };
  TieAll(Regions[In].FirstIrregular);
  if (!IsWord)
    TieAll(Regions[In].FirstWord);
  Places[Id].NextCell = std::exchange(
      IsWord ? Regions[In].FirstWord : Regions[In].FirstIrregular, Id);
  tieToViews(Id, false);
  if (IsFirst && objectAt(Id).isVTable())
    FillVTable(Regions[In].Start);
  return Id;
}

PlaceId Memory::fieldCell(ObjectId Owner, MemberId Field, Offsets At) {
  RegionId In = fieldRegion(Owner, Field);
  const Member &Type = Input.Members[Field];
  bool IsScalar = Type.Form == Member::Scalar || Type.Form == Member::Pointer;
  return withCell(IsScalar ? Regions[In].Start : place(In, At, false));
}

void Memory::tieToViews(PlaceId Cell, bool VTableOnly) {
  RegionId In = Places[Cell].In;
  if (Member Type = typeOf(In); Type.Type != RecordId::None)
    tieToView(Cell, Type.Type, Places[Regions[In].Start].At, VTableOnly);
  for (Link Next = Regions[In].FirstView; Next; Next = Views[Next].Next)
    tieToView(Cell, Views[Next].Record, Views[Next].At, VTableOnly);
}

void Memory::tieToView(PlaceId Cell, RecordId Record, Offsets At,
                       bool VTableOnly) {
  ObjectId Owner = fieldOwner(Places[Cell].In);
  bool ReadOnly = objectAt(Cell).isReadOnly();
  ++Sets.Work;
  Layout.forEachField(
      Record, Places[Cell].At.relativeTo(At), Word,
      [&](MemberId Id, Offsets Inside) {
        const Member &Field = Input.Members[Id];
        bool IsScalar =
            Field.Form == Member::Scalar || Field.Form == Member::Pointer;
        if ((Field.Size && Field.Size < Word) || (VTableOnly && IsScalar))
          return;
        PlaceId Part = fieldCell(Owner, Id, Inside);
        if (Places[Cell].WriteVTable != NodeId::None && !IsScalar) {
          NodeId Inner = nodeOf(SetVTable, Part);
          Graph.link(Places[Cell].WriteVTable, Inner);
        }
        if (VTableOnly)
          return;
        Graph.link(Places[Cell].Write, Places[Part].Write);
        if (!ReadOnly)
          Graph.link(Places[Part].Read, Places[Cell].Read);
      });
}
