//===- Cells.cpp - Regions, places and their contents ---------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// A place gets a cell when it is first accessed. Its writes and reads are
/// separate nodes, so that two things which overlap a third do not flow into
/// each other.
//===----------------------------------------------------------------------===//

#include "Memory.h"

using namespace llvm;
using namespace pta;

PlaceId Memory::addObject(const Object &New) {
  PlaceId Start = Regions[addRegion(Objects.add(New), MemberId::None)].Start;
  Starts.push_back(Start);
  if (New.isVTable())
    VTables.Unmerged.push_back(raw(Start));
  if (New.Form == Object::Function)
    Functions.Unmerged.push_back(raw(Start));
  return Start;
}

const Object &Memory::ownerOf(PlaceId Id) const {
  return Objects[Regions[Places[Id].In].Owner];
}

const Object &Memory::objectAt(PlaceId Id) const {
  const Region &In = Regions[Places[Id].In];
  return Objects[In.Field == MemberId::None ? In.Owner : ObjectId(0)];
}

SetId Memory::keep(PlaceKind &Kind, SetId Among) {
  Kind.Merged = Sets.unite(Kind.Merged, Sets.make(Kind.Unmerged));
  Kind.Unmerged.clear();
  return Sets.intersect(Among, Kind.Merged);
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
  if (isScalar(Type) && At.Stride)
    return {};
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
  if (isShared(Field))
    Owner = SharedOwner;
  auto [Entry, New] = FieldRegions.try_emplace(pairKey(Owner, Field));
  if (New) {
    Entry->second = addRegion(Owner, Field);
    if (auto Known = FieldHolders.find(raw(Field)); Known != FieldHolders.end())
      Graph.add(Known->second, Sets.singleton(raw(Starts[Owner])));
    else
      OwnersOfField[Field].push_back(raw(Starts[Owner]));
  }
  return Entry->second;
}

PlaceId Memory::place(RegionId In, Offsets At, bool Limited, MemberId Tag) {
  constexpr unsigned MaxPlaces = 128;
  At = canonical(typeOf(In), At);
  if (Places[Regions[In].Start].At == At && Tag == MemberId::None)
    return Regions[In].Start;
  auto Key = [&] {
    return std::pair(pairKey(In, Tag), pairKey(At.Offset, At.Stride));
  };
  if (Limited && Regions[In].NumPlaces >= MaxPlaces &&
      !PlaceIds.contains(Key()))
    At = Offsets::any();
  auto [Entry, New] = PlaceIds.try_emplace(Key());
  if (New) {
    Entry->second = Places.add({In, At, Tag});
    Regions[In].NumPlaces += Limited;
    if (objectAt(Entry->second).isVTable())
      VTables.Unmerged.push_back(raw(Entry->second));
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
  PlaceId Cell = placeAt(Start, Offset ? int32_t(*Offset) : -1);
  use(Cell, AsBytes);
  return Places[Cell].Write;
}

NodeId Memory::nodeOf(Access Op, Path::Intent Intent, PlaceId Id) {
  if (Op == ReadOrigins || Op == WriteOrigins)
    return isUnknown(Id) ? NodeId::None
                         : originsOf(Regions[Places[Id].In].Owner);
  const Object &Whole = objectAt(Id);
  if (Whole.Form == Object::Function || (Op != Load && Whole.isReadOnly()))
    return NodeId::None;
  if (Intent == Path::Copied && Whole.isVTable())
    return NodeId::None;
  use(Id, Op == SetVTable          ? ForVTable
          : Intent == Path::Punned ? AsBytes
          : Intent == Path::Typed  ? AsScalar
          : Op == Load             ? CopiedFrom
                                   : CopiedTo);
  const Place &Cell = Places[Id];
  return Op == Load ? Cell.Read : Op == Store ? Cell.Write : Cell.WriteVTable;
}

void Memory::tieOverlapping(PlaceId Left, PlaceId Right) {
  ++Sets.Work;
  MemberId Tag = Places[Left].Tag, Other = Places[Right].Tag;
  if (Left == Right ||
      (Tag != Other && Tag != MemberId::None && Other != MemberId::None) ||
      !Places[Left].At.relativeTo(Places[Right].At).meets(Word, Word))
    return;
  for (auto [From, To] : {std::pair(Left, Right), std::pair(Right, Left)}) {
    Graph.link(Places[From].Write, Places[To].Read);
    if (Places[To].Tag == MemberId::None)
      Graph.link(Places[From].WriteVTable, Places[To].Read);
  }
}

void Memory::addCell(PlaceId Id) {
  RegionId In = Places[Id].In;
  Offsets At = Places[Id].At;
  if (objectAt(Id).isVTable() && Regions[In].FirstWord == PlaceId::None &&
      Regions[In].FirstIrregular == PlaceId::None)
    FillVTable(Regions[In].Start);
  Places[Id].Write = Places[Id].Read = Graph.addNodes();
  if (uint32_t Size = typeOf(In).Size; Size > Word || !Size) {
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
  if (IsWord && Places[Id].Tag != MemberId::None) {
    PlaceId Untagged = place(In, At, false);
    use(Untagged, Untouched);
    tieOverlapping(Id, Untagged);
  }
}

void Memory::use(PlaceId Id, uint16_t How) {
  uint16_t New = How & ~Places[Id].Uses;
  if (!New)
    return;
  if (!std::exchange(Places[Id].Uses, Places[Id].Uses | New))
    addCell(Id);
  RegionId In = Places[Id].In;
  if (New == Untouched)
    return;
  uint16_t Ties = New & ByUnseen ? Places[Id].Uses : New;
  if (New & ForVTable) {
    Places[Id].WriteVTable = Graph.addNodes();
    Graph.link(Places[Id].WriteVTable, Places[Id].Read);
    forEachCell(In, [&](PlaceId Other) { tieOverlapping(Id, Other); });
  }
  if (RecordId Declared = typeOf(In).Type; Declared != RecordId::None)
    tieToView(Id,
              {Declared, Places[Regions[In].Start].At, Fit::Declared,
               Layout.isLoose(Declared), Layout.isLoose(Declared)},
              Ties);
  for (Link Next = Regions[In].FirstView; Next; Next = Views[Next].Next)
    postponeTie(Id, Next, Ties);
}

PlaceId Memory::fieldCell(ObjectId Owner, MemberId Field, Offsets At,
                          uint16_t How) {
  RegionId In = fieldRegion(Owner, Field);
  PlaceId Cell =
      isScalar(Input.Members[Field]) ? Regions[In].Start : place(In, At, false);
  use(Cell, How);
  return Cell;
}
