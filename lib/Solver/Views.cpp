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

void Memory::addSighting(ObjectId Owner, RecordId Record, PlaceId At) {
  Frame &Seen = Frames[frameOf(Owner, Record)];
  Sightings.push_back({At, Seen.FirstSighting});
  Seen.FirstSighting = Sightings.size() - 1;
  if (Seen.Bases != NodeId::None)
    Graph.add(Seen.Bases, Sets.singleton(raw(At)));
}

bool Memory::sight(PlaceId At, RecordId Record, bool Loose) {
  // C code may take a vtable for a table of its own.
  if (isUnknown(At) || objectAt(At).Form == Object::Function ||
      objectAt(At).Form == Object::Library ||
      (objectAt(At).isVTable() &&
       (!Loose ||
        Layout.leadingPointerBytes(Record) != Input.Records[Record].Size)))
    return false;
  uint64_t Key = pairKey(At, raw(Record) * 2 + Loose);
  auto [Entry, New] = Admitted.try_emplace(Key, true);
  if (!New)
    return Entry->second;
  Sets.Work += 4;
  if (!admit(At, Record, Loose) && !admitAsContainer(At, Record, Loose))
    return Admitted[Key] = false;
  // A vtable gets its contents when it gets its first cell.
  if (objectAt(At).isVTable())
    use(At, Untouched);
  addSighting(Regions[Places[At].In].Owner, Record, At);
  if (ShareFields)
    addSighting(SharedOwner, Record, At);
  return true;
}

bool Memory::admit(PlaceId At, RecordId Record, bool Loose) {
  RegionId In = Places[At].In;
  Offsets Where = Places[At].At;
  Member Type = typeOf(In);
  Fit How = Layout.fit(Type, Where, Record, Loose);
  // A C program may allocate only as much of a record as it uses.
  if (How == Fit::Misfit && Type.Type == RecordId::None &&
      Regions[In].Field == MemberId::None && Loose &&
      Objects[Regions[In].Owner].Form == Object::Heap &&
      Where.meets(1, Type.Size))
    How = Fit::Overlay;
  if (How != Fit::Misfit &&
      (How != Fit::Declared || (Loose && !Layout.isLoose(Type.Type))))
    addView(In, {Record, Where, How, Loose,
                 Loose && Input.Records[Record].Punnable});
  return How != Fit::Misfit;
}

/// A pointer to a first member is also one to the records that begin with it.
bool Memory::admitAsContainer(PlaceId At, RecordId Record, bool Loose) {
  RegionId In = Places[At].In;
  if (Regions[In].Field == MemberId::None)
    return false;
  const Member &Field = Input.Members[Regions[In].Field];
  if (Field.Offset || Places[At].At.Offset)
    return Places[At].At.Stride == 1 && Field.Form != Member::Array;
  if (Record == Field.Parent)
    return true;
  if (Layout.fit(Record, {}, Field.Parent, Loose) == Fit::Misfit &&
      Layout.fit(Field.Parent, {}, Record, Loose) == Fit::Misfit)
    return false;
  watch(basesOf(frameOf(Regions[In].Owner, Field.Parent)),
        {Select,
         false,
         NodeId::None,
         {.Member = Input.Records[Record].FirstMember, .Loose = Loose}});
  return true;
}

/// A view that came first and rules out \p New, unless memory is reused.
const Memory::View *Memory::findRival(RegionId In, const View &New) {
  auto Holds = [&](const View &Outer, const View &Inner) {
    return Layout.fit(Outer.Record, Inner.At.relativeTo(Outer.At), Inner.Record,
                      Outer.Loose || Inner.Loose);
  };
  auto Reaches = [&](const View &Outer, const View &Inner) {
    return Inner.At.relativeTo(Outer.At).meets(1,
                                               Layout.extentOf(Outer.Record));
  };
  if (New.How == Fit::Declared || (New.How == Fit::InUnion && New.Loose))
    return nullptr;
  for (Link Next = Regions[In].FirstView; Next;
       Next = Views[Next].Next, ++Sets.Work) {
    const View &Old = Views[Next];
    if (!Old.Contested && (Reaches(Old, New) || Reaches(New, Old)) &&
        std::max(Holds(Old, New), Holds(New, Old)) == Fit::Misfit)
      return &Old;
  }
  return nullptr;
}

void Memory::addView(RegionId In, View New) {
  New.Wide = InWideRule;
  if (const View *Rival = findRival(In, New)) {
    New.Contested = true;
    New.OverClass = !Rival->Doubtful;
  }
  New.Next = Regions[In].FirstView;
  Views.push_back(New);
  Link Index = Regions[In].FirstView = Views.size() - 1;
  forEachCell(
      In, [&](PlaceId Cell) { postponeTie(Cell, Index, Places[Cell].Uses); });
  NewViews.emplace_back(In, Index);
}

void Memory::relateToOthers(RegionId In, View New) {
  ObjectId Owner = Regions[In].Owner;
  if (Member Type = typeOf(In); Type.Type != RecordId::None) {
    View Declared{Type.Type, Places[Regions[In].Start].At, New.How,
                  Layout.isLoose(Type.Type), Layout.isLoose(Type.Type)};
    relate(In, Declared, New);
    // What lies in a member's bytes is a view of that member too.
    Layout.forEachField(Type.Type, New.At.relativeTo(Declared.At), 1,
                        [&](MemberId Field, Offsets Inside) {
                          sight(place(fieldRegion(Owner, Field), Inside, false),
                                New.Record, New.Doubtful);
                        });
  }
  for (Link Next = New.Next; Next; Next = Views[Next].Next) {
    View Old = Views[Next];
    bool OldIsOuter =
        std::pair(Old.At.Offset, Input.Records[New.Record].Size) <=
        std::pair(New.At.Offset, Input.Records[Old.Record].Size);
    OldIsOuter ? relate(In, Old, New) : relate(In, New, Old);
  }
}

/// Joins the fields of two views where one may be a pun of the other. Views at
/// unknown offsets are taken to begin at the same byte.
void Memory::relate(RegionId In, const View &Outer, const View &Inner) {
  ObjectId Owner = Regions[In].Owner;
  ++Sets.Work;
  const Record &Left = Input.Records[Outer.Record],
               &Right = Input.Records[Inner.Record];
  auto Offset = uint32_t(Inner.At.Offset - Outer.At.Offset);
  if ((!Outer.Doubtful && !Inner.Doubtful) || Outer.Record == Inner.Record ||
      Offset >= Left.Size)
    return;
  uint32_t Common = Layout.commonPrefix(Outer.Record, Offset, Inner.Record);
  bool Doubtful = Outer.Doubtful && Inner.Doubtful;
  bool InUnion = Doubtful && std::min(Outer.How, Inner.How) == Fit::InUnion;
  bool Evident = InUnion || (Outer.Loose && Inner.Loose);
  // Where only one of the two may be reinterpreted, both views must be trusted.
  // The source would show a cast, so there they must share more than a word.
  if (!Evident && (Outer.Contested || Inner.Contested))
    return;
  bool Data =
      Evident || ((Outer.Loose || Inner.Loose || Doubtful) && !Outer.Wide &&
                  !Inner.Wide && (Common > Word || !Input.FromSource));
  auto Join = [&](uint32_t Bytes, bool WithData) {
    if (Bytes &&
        Joined
            .insert(
                {pairKey(Outer.Record, Inner.Record),
                 pairKey(Owner, Offset * 4 + WithData * 2 + (Bytes == Common))})
            .second &&
        Layout.fit(Outer.Record, {int32_t(Offset), 0}, Inner.Record, false) !=
            Fit::Declared)
      joinFields(Owner, Outer.Record, Offset, Inner.Record, Bytes, WithData);
  };
  Join(InUnion ? Right.Size : Common, Data);
  // Nothing shows that a block on the heap is a union, but its members meet.
  if (Evident && !InUnion && !Offset && !Outer.At.Stride &&
      Common < Right.Size && Outer.How == Fit::Overlay &&
      Inner.How == Fit::Overlay)
    Join(Right.Size, !Outer.Wide && !Inner.Wide);
}

void Memory::joinFields(ObjectId Owner, RecordId Outer, uint32_t Offset,
                        RecordId Inner, uint32_t Bytes, bool Data) {
  constexpr uint32_t MaxWords = 512;
  auto Wide = [&](MemberId Id) {
    return hasRoomFor(Owner, Id) &&
           (!Input.Members[Id].Size || Input.Members[Id].Size >= Word);
  };
  for (uint32_t At = 0; At + Word <= std::min(Bytes, MaxWords * Word);
       At += Word)
    Layout.forEachField(
        Inner, {int32_t(At), 0}, Word, [&](MemberId Left, Offsets InLeft) {
          Layout.forEachField(
              Outer, {int32_t(Offset + At), 0}, Word,
              [&](MemberId Right, Offsets InRight) {
                if (Left == Right || !Wide(Left) || !Wide(Right))
                  return;
                PlaceId A = fieldCell(Owner, Left, InLeft,
                                      Data ? InPun : AsScalar),
                        B = fieldCell(Owner, Right, InRight,
                                      Data ? InPun : AsScalar);
                for (auto [From, To] : {std::pair(A, B), std::pair(B, A)}) {
                  NodeId Into =
                      Data ? Places[To].Write : functionsInto(Places[To].Write);
                  Graph.link(Places[From].Read, Into);
                }
              });
        });
}
