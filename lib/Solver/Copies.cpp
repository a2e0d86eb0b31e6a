//===- Copies.cpp - Copies of unknown type --------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// A copy of unknown type keeps each pointer in its declared field: the fields
/// of the destination draw from the same fields of the objects that it was
/// copied from. Where the two sides have no record in common, the copy is a
/// pun, and the fields of both meet its bytes. That can be told only of a copy
/// that reaches few places; one that serves many objects is taken to keep their
/// types.
//===----------------------------------------------------------------------===//

#include "Memory.h"

using namespace llvm;
using namespace pta;

NodeId Memory::originsOf(ObjectId Id) {
  auto [Entry, New] = Origins.try_emplace(raw(Id));
  if (New)
    Entry->second = Graph.addNodes();
  return Entry->second;
}

NodeId Memory::holdersOf(MemberId Field) {
  auto [Entry, New] = FieldHolders.try_emplace(raw(Field));
  if (New) {
    Entry->second = Graph.addNodes();
    Graph.add(Entry->second, Sets.make(OwnersOfField[Field]));
    Graph.link(FromOutside, Entry->second);
  }
  return Entry->second;
}

/// A copy of unknown type keeps each pointer in its declared field. If \p
/// Loose, the source may also be a record that begins alike.
void Memory::drawFromOrigins(PlaceId Field, bool Loose) {
  Region In = Regions[Places[Field].In];
  if (std::exchange(Places[Field].Draws, true))
    return;
  Draws.emplace_back(Field, SetId::Empty);
  for (NodeId Source : {originsOf(In.Owner), holdersOf(In.Field)})
    watch(Source, {Draw, false, NodeId(Draws.size() - 1), {}});
  if (Loose)
    watch(originsOf(In.Owner),
          {Select, false, NodeId::None, {.Member = In.Field, .Loose = true}});
}

void Memory::draw(uint32_t Index) {
  Place Field = Places[Draws[Index].first];
  Region In = Regions[Field.In];
  SetId Sources = Sets.intersect(Graph.setOf(originsOf(In.Owner)),
                                 Graph.setOf(holdersOf(In.Field)));
  SetId Added = Sets.subtract(Sources, Draws[Index].second);
  Draws[Index].second = Sets.unite(Draws[Index].second, Sources);
  apply(Load, Path::Copied, Field.Write,
        shift(fieldsOf(Added, In.Field), {.Offset = Field.At.Offset,
                                          .Stride = Field.At.Stride,
                                          .Use = Path::Copied}));
}

void Memory::noteAccess(const Rule &Access, SetId Targets) {
  if (Access.Base == Exposed)
    return Sets.forEach(Targets, [&](uint32_t Target) {
      if (Places[PlaceId(Target)].Uses)
        use(PlaceId(Target), AsBytes | ByUnseen);
    });
  if (Access.At.Use != Path::Copied)
    return;
  Transfer &Copy = Transfers[raw(Access.Value)];
  SetId &Side = Access.Op == Load ? Copy.From : Copy.To;
  if (Sets.size(Side) > MaxNarrow)
    return;
  Side = Sets.unite(Side, Targets);
  if (!std::exchange(Copy.Changed, true))
    ChangedTransfers.push_back(Access.Value);
}

void Memory::recordsAt(PlaceId Id, SmallVectorImpl<RecordId> &Found) {
  RegionId In = Places[Id].In;
  if (RecordId Declared = typeOf(In).Type; Declared != RecordId::None)
    Found.push_back(Declared);
  for (Link Next = Regions[In].FirstView; Next; Next = Views[Next].Next)
    Found.push_back(Views[Next].Record);
}

void Memory::findPunsIn(SetId Side, SetId Other) {
  SmallVector<RecordId> Theirs, Own;
  Sets.forEach(Other, [&](uint32_t Id) { recordsAt(PlaceId(Id), Theirs); });
  Sets.forEach(Side, [&](uint32_t Element) {
    auto Id = PlaceId(Element);
    if (isUnknown(Id))
      return;
    Own.clear();
    recordsAt(Id, Own);
    if (none_of(
            Own,
            [&](RecordId Record) { return is_contained(Theirs, Record); }) &&
        Places[Id].Uses)
      use(Id, InPun);
  });
}

bool Memory::findPunningCopies() {
  uint64_t Before = Sets.Work;
  for (NodeId Value : std::exchange(ChangedTransfers, {})) {
    Transfer &Copy = Transfers[raw(Value)];
    Copy.Changed = false;
    if (Sets.size(Copy.From) > MaxNarrow || Sets.size(Copy.To) > MaxNarrow) {
      HasDoubts = true;
      continue;
    }
    findPunsIn(Copy.From, Copy.To);
    findPunsIn(Copy.To, Copy.From);
  }
  return Before != Sets.Work;
}
