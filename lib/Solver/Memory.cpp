//===- Memory.cpp - Rules for loads and stores ----------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// All loads or stores through one set share one hub node.
//===----------------------------------------------------------------------===//

#include "Memory.h"

using namespace llvm;
using namespace pta;

Memory::Memory(const Program &Input, InclusionGraph &Graph, bool ShareFields,
               std::function<void(PlaceId)> FillVTable)
    : Escaped(Graph.addNodes()), FromOutside(Graph.addNodes()), Input(Input),
      Graph(Graph), Sets(Graph.Sets), Layout(Input), Word(Input.PointerSize),
      ShareFields(ShareFields), FillVTable(std::move(FillVTable)),
      OwnersOfField(Input.Members.size()),
      SharedRecords(ShareFields ? Input.Records.size() * 2 : 0) {
  for (PlaceId Id : {PlaceId::Unknown, PlaceId::LookedUp}) {
    addObject({});
    Places[Id].Write = Places[Id].WriteVTable = Escaped;
    Places[Id].Read = FromOutside;
    Places[Id].Uses = 0xffff;
  }
  addObject({.Form = Object::Heap});
  Graph.add(FromOutside, Sets.singleton(raw(PlaceId::Unknown)));

  // Unseen code may read and write all of an object that it has a pointer into.
  Exposed = Graph.addNodes();
  access(Move, Exposed, Escaped, {.Stride = 1, .Unbounded = true});
  access(Load, Escaped, Exposed, {.Use = Path::Punned});
  access(Store, FromOutside, Exposed, {.Use = Path::Punned});
}

void Memory::access(Access Op, NodeId Value, NodeId Base, Path At) {
  if (Value == NodeId::None || Base == NodeId::None)
    return;
  if (At.Member != MemberId::None && !Layout.isField(At.Member) &&
      !isScalar(Input.Members[At.Member]))
    At.Offset +=
        int32_t(Input.Members[std::exchange(At.Member, MemberId::None)].Offset);
  if (At.Member != MemberId::None)
    At.Loose |= Layout.isLoose(Input.Members[At.Member].Parent);
  // A pointer that moves by part of a word is going through bytes.
  if (Op == Move && At.Offset % int32_t(Word))
    At.Stride = 1;

  if (At.Member != MemberId::None && isShared(At.Member))
    accessShared({Op, true, Value, At}, Base);
  else if (Op == Move && At.Member == MemberId::None && !At.Offset &&
           !At.Stride && At.Use != Path::Punned)
    Graph.link(Base, Value);
  else
    watch(Base, {Op, false, Value, At});
}

void Memory::watch(NodeId Base, const Rule &New) {
  Rules.push_back(New);
  Rules.back().Base = Base;
  Graph.watch(Base, *this, Rules.size() - 1);
}

/// A shared field is the same place whatever the base. The bases of all
/// selections of one record are looked at together, to find its views.
void Memory::accessShared(const Rule &New, NodeId Base) {
  SharedRecord &Record = SharedRecords[RecordId(
      raw(Input.Members[New.At.Member].Parent) * 2 + New.At.Loose)];
  if (Record.Bases == NodeId::None) {
    Record.Bases = Graph.addNodes();
    watch(Record.Bases, {Select, false, NodeId::None, New.At});
  }
  Graph.link(Base, Record.Bases);
  Rules.push_back(New);
  if (Record.SeenUnknown)
    Graph.watch(Base, *this, Rules.size() - 1);
  else
    Record.Waiting.emplace_back(Rules.size() - 1, Base);
  PlaceId Field = Regions[fieldRegion(SharedOwner, New.At.Member)].Start;
  apply(New.Op, New.At.Use, New.Value,
        shift(Sets.singleton(raw(Field)), New.At));
}

void Memory::notice(uint32_t Tag, SetId Added) {
  Rule Current = Rules[Tag];
  InWideRule = Current.Base != NodeId::None &&
               Sets.size(Graph.setOf(Current.Base)) > MaxNarrow;
  bool HasUnknown =
      Added != SetId::Empty && isUnknown(PlaceId(Sets.front(Added)));
  if (Current.OnlyUnknown) {
    if (HasUnknown)
      apply(Current.Op, Current.At.Use, Current.Value,
            {Sets.singleton(raw(PlaceId::Unknown))});
    return;
  }
  if (Current.Op == KeepFunctions)
    return Graph.add(Current.Value, keep(Functions, Added));
  if (Current.Op == Draw)
    return draw(raw(Current.Value));
  if (Current.Op == ReadOrigins || Current.Op == WriteOrigins) {
    SetId Holders = ownersOf(Added);
    if (Current.Op == WriteOrigins)
      return Graph.link(Current.Value,
                        hubOf(WriteOrigins, Path::Copied, Holders));
    Graph.add(Current.Value, Holders);
    return Graph.link(hubOf(ReadOrigins, Path::Copied, Holders), Current.Value);
  }
  if (Current.Op == Select) {
    RecordId Id = Input.Members[Current.At.Member].Parent;
    Sets.forEach(Added, [&](uint32_t Base) {
      sight(PlaceId(Base), Id, Current.At.Loose);
    });
    Id = RecordId(raw(Id) * 2 + Current.At.Loose);
    if (HasUnknown && ShareFields &&
        !std::exchange(SharedRecords[Id].SeenUnknown, true))
      for (auto [Waiting, Base] : SharedRecords[Id].Waiting)
        Graph.watch(Base, *this, Waiting);
    return;
  }
  if (MemberId Id = Current.At.Member;
      Id != MemberId::None && Layout.isField(Id)) {
    Added = selectField(Added, Current.At);
  } else if (Id != MemberId::None) {
    Added = selectByOffset(Added, Current.At);
  }
  Destination To = shift(Added, Current.At);
  apply(Current.Op, Current.At.Use, Current.Value, To);
  if (Current.Op == Load || Current.Op == Store)
    noteAccess(Current, To.Places);
}

void Memory::apply(Access Op, Path::Intent Intent, NodeId Value,
                   Destination To) {
  // The evidence of a pun stays with the place, for whoever accesses it.
  if (Op == Move && Intent == Path::Punned)
    hubOf(Load, Intent, To.Places);
  if (Op == Move)
    Graph.add(Value, To.Places);
  else if (Op == Load)
    Graph.link(hubOf(Op, Intent, To.Places), Value);
  else
    Graph.link(Value, hubOf(Op, Intent, To.Places));
  access(Op, Value, To.More, {.Use = Intent});
}

NodeId Memory::hubOf(Access Op, Path::Intent Intent, SetId Targets) {
  if (Sets.size(Targets) < 2)
    return Targets == SetId::Empty
               ? NodeId::None
               : nodeOf(Op, Intent, PlaceId(Sets.front(Targets)));
  auto [Entry, New] = Hubs.try_emplace(pairKey(Targets, Op << 8 | Intent));
  if (!New)
    return Entry->second;
  NodeId Hub = Entry->second = Graph.addNodes();
  Sets.forEach(Targets, [&](uint32_t Target) {
    NodeId Cell = nodeOf(Op, Intent, PlaceId(Target));
    Op == Load || Op == ReadOrigins ? Graph.link(Cell, Hub)
                                    : Graph.link(Hub, Cell);
  });
  return Hub;
}
