//===- Generic.cpp - Arenas and pools -------------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// When many unrelated records of C are laid over one heap object, it is an
/// arena or comes from a general allocator, and telling it from others like it
/// gains nothing. All such objects become one, whose fields stay apart.
//===----------------------------------------------------------------------===//

#include "Memory.h"

using namespace llvm;
using namespace pta;

/// Ties a cell that was made while its object had fields of its own.
void Memory::tieToShared(PlaceId Cell) {
  Place Own = Places[Cell];
  if (Regions[Own.In].Field == MemberId::None) {
    if (Own.In != MergedRegion)
      return tieCells(Cell, place(Own.In, Own.At, false, Own.Tag));
    // Functions that are accessed by offset may be in any record's field there.
    if (!(Own.Uses & AsBytes))
      return;
    PlaceId Twin = place(Places[SharedStart].In, Own.At, false);
    if (Own.Uses & ByUnseen)
      return tieCells(Cell, Twin);
    use(Twin, AsBytes);
    NodeId In = functionsInto(Places[Twin].Write),
           Out = functionsInto(Own.Read);
    Graph.link(Own.Write, In);
    return Graph.link(Places[Twin].Read, Out);
  }
  tieCells(Cell, place(fieldRegion(SharedOwner, Regions[Own.In].Field), Own.At,
                       false, Own.Tag));
}

void Memory::tieCells(PlaceId Cell, PlaceId Twin) {
  Place Own = Places[Cell];
  use(Twin, Own.Uses);
  Graph.link(Own.Write, Places[Twin].Write);
  Graph.link(Own.WriteVTable, Places[Twin].WriteVTable);
  Graph.link(Places[Twin].Read, Own.Read);
}

/// All generic objects have the same fields, so one view stands for them all.
void Memory::sightGeneric(SetId Bases, RecordId Record, bool Loose) {
  Graph.add(basesOf(frameOf(SharedOwner, Record)), Bases);
  if (!GenericRecords.insert(raw(Record) * 2 + Loose).second)
    return;
  addView(Places[SharedStart].In, {Record,
                                   {},
                                   Fit::Overlay,
                                   Loose,
                                   Loose && Input.Records[Record].Punnable});
}

void Memory::makeGeneric(ObjectId Id) {
  if (auto Own = Origins.find(raw(Id)); Own != Origins.end()) {
    NodeId Before = Own->second, After = originsOf(SharedOwner);
    Graph.link(Before, After);
    Graph.link(After, Before);
  }
  States[Id].Generic = HasDoubts = true;
  Generics.Unmerged.push_back(raw(States[Id].Start));
  RegionId Whole = Places[States[Id].Start].In;
  for (Link Next = Regions[Whole].FirstView; Next; Next = Views[Next].Next)
    sightGeneric(SetId::Empty, Views[Next].Record, Views[Next].Doubtful);
  forEachCell(Whole, [&](PlaceId Cell) { tieToShared(Cell); });
  Graph.add(originsOf(Id), Sets.singleton(raw(SharedStart)));
  for (RegionId In = States[Id].LastField; In != RegionId::None;
       In = Regions[In].PreviousField)
    forEachCell(In, [&](PlaceId Cell) { tieToShared(Cell); });
}
