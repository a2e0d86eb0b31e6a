//===- Views.cpp - Records laid over regions ------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Decides whether a record can be selected from a place. That is the type
/// filter: in an imprecise set, most places do not fit.
//===----------------------------------------------------------------------===//

#include "Memory.h"

using namespace llvm;
using namespace pta;

Memory::FrameId Memory::frameOf(ObjectId Owner, RecordId Record) {
  auto [Entry, New] = FrameIds.try_emplace(pairKey(Owner, Record));
  if (New)
    Entry->second = Frames.add({});
  return Entry->second;
}

NodeId Memory::basesOf(FrameId Id) {
  if (Frames[Id].Bases == NodeId::None) {
    SmallVector<uint32_t> Bases;
    for (Link Next = Frames[Id].FirstSighting; Next;
         Next = Sightings[Next].Next)
      Bases.push_back(raw(Sightings[Next].At));
    Frames[Id].Bases = Graph.addNodes();
    Graph.add(Frames[Id].Bases, Sets.make(Bases));
  }
  return Frames[Id].Bases;
}

bool Memory::sight(PlaceId At, RecordId Record) {
  if (isUnknown(At) || objectAt(At).Form == Object::Function)
    return false;
  auto [Entry, New] = Admitted.try_emplace(pairKey(At, Record), true);
  if (!New)
    return Entry->second;
  Sets.Work += 4;
  if (!admit(At, Record) && !admitAsContainer(At, Record))
    return Admitted[pairKey(At, Record)] = false;

  Frame &Seen = Frames[frameOf(fieldOwner(Places[At].In), Record)];
  Sightings.push_back({At, Seen.FirstSighting});
  Seen.FirstSighting = Sightings.size() - 1;
  if (Seen.Bases != NodeId::None)
    Graph.add(Seen.Bases, Sets.singleton(raw(At)));
  return true;
}

bool Memory::admit(PlaceId At, RecordId Record) {
  RegionId In = Places[At].In;
  Offsets Where = Places[At].At;
  Member Type = typeOf(In);
  Fit How = Layout.fit(Type, Where, Record);
  // A C program may allocate only as much of a record as it uses.
  if (How == Fit::Misfit && Type.Type == RecordId::None &&
      Regions[In].Field == MemberId::None && Input.Records[Record].Punnable &&
      Where.meets(1, Type.Size))
    How = Fit::Overlay;
  if (How != Fit::Misfit && How != Fit::Declared)
    addView(In, {Record, Where, How == Fit::InUnion, 0});
  return How != Fit::Misfit;
}

/// A pointer to a first member is also one to the records that begin with it.
bool Memory::admitAsContainer(PlaceId At, RecordId Record) {
  RegionId In = Places[At].In;
  if (Regions[In].Field == MemberId::None)
    return false;
  const Member &Field = Input.Members[Regions[In].Field];
  if (Field.Offset || Places[At].At.Offset)
    return Places[At].At.Stride == 1 && Field.Form != Member::Array;
  if (Record == Field.Parent)
    return true;
  if (Layout.fit(Record, {}, Field.Parent) == Fit::Misfit &&
      Layout.fit(Field.Parent, {}, Record) == Fit::Misfit)
    return false;
  watch(basesOf(frameOf(Regions[In].Owner, Field.Parent)),
        {Select,
         false,
         NodeId::None,
         {.Member = Input.Records[Record].FirstMember}});
  return true;
}

void Memory::addView(RegionId In, View New) {
  ObjectId Owner = fieldOwner(In);
  New.Next = Regions[In].FirstView;
  Views.push_back(New);
  Regions[In].FirstView = Views.size() - 1;
  forEachCell(
      In, [&](PlaceId Cell) { tieToView(Cell, New.Record, New.At, false); });

  if (Member Type = typeOf(In); Type.Type != RecordId::None) {
    View Declared{Type.Type, Places[Regions[In].Start].At, New.InUnion, 0};
    relate(Owner, Declared, New);
    // What lies in a member's bytes is a view of that member too.
    Layout.forEachField(Type.Type, New.At.relativeTo(Declared.At), 1,
                        [&](MemberId Field, Offsets Inside) {
                          sight(place(fieldRegion(Owner, Field), Inside, false),
                                New.Record);
                        });
  }
  for (Link Next = New.Next; Next; Next = Views[Next].Next) {
    View Old = Views[Next];
    Old.At.Offset <= New.At.Offset ? relate(Owner, Old, New)
                                   : relate(Owner, New, Old);
  }
}

/// Joins the fields of two views where one may be a pun of the other. Views at
/// unknown offsets are taken to begin at the same byte.
void Memory::relate(ObjectId Owner, const View &Outer, const View &Inner) {
  ++Sets.Work;
  const Record &Left = Input.Records[Outer.Record],
               &Right = Input.Records[Inner.Record];
  auto Offset = uint32_t(Inner.At.Offset - Outer.At.Offset);
  if ((!Left.Punnable && !Right.Punnable) || Outer.Record == Inner.Record ||
      Offset >= Left.Size)
    return;
  bool InUnion = Outer.InUnion && Inner.InUnion;
  if (!Joined
           .insert({pairKey(Outer.Record, Inner.Record),
                    pairKey(Owner, Offset * 2 + InUnion)})
           .second ||
      Layout.fit(Outer.Record, {int32_t(Offset), 0}, Inner.Record) ==
          Fit::Declared)
    return;
  joinFields(Owner, Outer.Record, Offset, Inner.Record,
             InUnion ? Right.Size
                     : Layout.commonPrefix(Outer.Record, Offset, Inner.Record));
}

void Memory::joinFields(ObjectId Owner, RecordId Outer, uint32_t Offset,
                        RecordId Inner, uint32_t Bytes) {
  constexpr uint32_t MaxWords = 512;
  auto Wide = [&](MemberId Id) {
    return !Input.Members[Id].Size || Input.Members[Id].Size >= Word;
  };
  for (uint32_t At = 0; At + Word <= std::min(Bytes, MaxWords * Word);
       At += Word)
    Layout.forEachField(
        Inner, {int32_t(At), 0}, Word, [&](MemberId Left, Offsets InLeft) {
          Layout.forEachField(Outer, {int32_t(Offset + At), 0}, Word,
                              [&](MemberId Right, Offsets InRight) {
                                if (Left == Right || !Wide(Left) ||
                                    !Wide(Right))
                                  return;
                                PlaceId A = fieldCell(Owner, Left, InLeft),
                                        B = fieldCell(Owner, Right, InRight);
                                Graph.link(Places[A].Read, Places[B].Write);
                                Graph.link(Places[B].Read, Places[A].Write);
                              });
        });
}
