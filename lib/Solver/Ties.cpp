//===- Ties.cpp - What passes between fields and plain bytes --------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Initialisers, `memcpy`, offset tables and optimised code reach a declared
/// field without naming it. Tying every cell to every field that it may overlap
/// is sound, but one false pointer then mixes the fields of a class, which
/// makes more false pointers, until every set holds everything. So the code
/// must show that a pun is possible: the access goes by offset or comes from
/// unseen or optimised code, or the record is one that the program may
/// reinterpret. That evidence holds however many objects are involved. Without
/// it, functions alone pass, because they lead to no more memory.
///
/// A vtable passes into a scalar field only if the source shows a pun. The
/// field may otherwise belong to another record of the same structure, and the
/// class must stay with the object.
//===----------------------------------------------------------------------===//

#include "Memory.h"

using namespace llvm;
using namespace pta;

/// Whether pointers to data pass between a cell and the fields of a view.
bool Memory::sharesData(PlaceId Cell, const View &Over, uint16_t How) const {
  Offsets At = Places[Cell].At;
  uint32_t Size = Input.Records[Over.Record].Size;
  if (How & (ByUnseen | InPun) || Input.HasOptimizedCode)
    return true;
  // The runtime reaches into classes by offset, and a false view would meet it.
  if (Over.OverClass && !At.Stride)
    return false;
  // A small record may be passed in registers, which are read by offset.
  if (How & AsBytes)
    return Over.Doubtful || !Over.Contested || At.Stride || Size <= 2 * Word;
  // The address of a global's field is a constant, which does not name it.
  bool Folded =
      Over.How == Fit::Declared &&
      is_contained({Object::Global, Object::Constant}, objectAt(Cell).Form);
  // What a copy leaves in a class's fields, they draw from its origins.
  if (At.Stride % Size == 0)
    return Over.Doubtful || Folded ||
           (Over.How == Fit::Declared && How & AsScalar);
  return (Over.Doubtful && How & AsScalar) ||
         (Folded && At.Stride <= Word &&
          Layout.leadingPointerBytes(Over.Record));
}

/// The node whose functions, and nothing else, go to \p To.
NodeId Memory::functionsInto(NodeId To) {
  auto [Entry, New] = FunctionFilters.try_emplace(raw(To));
  if (!New)
    return Entry->second;
  NodeId Filter = Entry->second = Graph.addNodes();
  watch(Filter, {KeepFunctions, false, To, {}});
  return Filter;
}

void Memory::postponeTie(PlaceId Cell, Link Over, uint16_t How) {
  if (Layout.hasFields(Views[Over].Record) && How != Untouched)
    PostponedTies.push_back({Cell, Over, How});
}

bool Memory::tieViews() {
  bool Any = !PostponedTies.empty() || !NewViews.empty();
  Any |= findPunningCopies();
  for (auto [In, Index] : std::exchange(NewViews, {}))
    if (!Graph.isExhausted())
      relateToOthers(In, View(Views[Index]));
  for (const Tie &Each : std::exchange(PostponedTies, {}))
    if (!Graph.isExhausted())
      tieToView(Each.Cell, View(Views[Each.Over]), Each.How);
  return Any;
}

void Memory::tieToView(PlaceId Cell, const View &Over, uint16_t How) {
  How &= ~Untouched;
  ObjectId Owner = Regions[Places[Cell].In].Owner;
  Offsets At = Places[Cell].At.relativeTo(Over.At);
  // The elements of an array hold no record that is larger than they are.
  uint32_t Element = Places[Cell].At.Stride;
  if (Element >= Word && Layout.extentOf(Over.Record) > Element &&
      !Over.Loose && !(How & AsBytes) && Over.How != Fit::Declared)
    return;
  bool Reads = How & ~(CopiedTo | ForVTable) && !objectAt(Cell).isReadOnly();
  bool Writes = How & ~(CopiedFrom | ForVTable);
  bool Shared = How & ~ForVTable && sharesData(Cell, Over, How);
  bool Code =
      (Reads || Writes) &&
      (Over.Doubtful || !Places[Cell].At.Stride ||
       (Places[Cell].At == Offsets::any() && How & AsScalar && !Over.Wide)) &&
      (!Over.Contested || How & AsBytes || Over.Doubtful);
  uint16_t Lanes = How & (ForVTable | CopiedTo);
  ++Sets.Work;
  HasDoubts |= !Shared && How & AsBytes;
  if (!Shared && !Code && !Lanes)
    return;

  Layout.forEachField(Over.Record, At, Word, [&](MemberId Id, Offsets Inside) {
    const Member &Field = Input.Members[Id];
    bool TakesVTable = !isScalar(Field) || (Input.FromSource && Over.Loose);
    uint16_t Own = TakesVTable ? Lanes : Lanes & ~ForVTable;
    bool Data = Shared || (Field.Form == Member::Array && Over.Doubtful);
    if (Data && (Reads || Writes))
      Own |= InPun | (How & (AsBytes | ByUnseen));
    else if (Code)
      Own |= How & ~ForVTable;
    if (!Own || !hasRoomFor(Owner, Id) || (Field.Size && Field.Size < Word))
      return;
    PlaceId Part = fieldCell(Owner, Id, Inside, Own);
    if (Own & ForVTable)
      Graph.link(Places[Cell].WriteVTable, Places[Part].WriteVTable);
    auto Tie = [&](NodeId From, NodeId To) {
      if (Data || Code)
        Graph.link(From, Data ? To : functionsInto(To));
    };
    if (Writes)
      Tie(Places[Cell].Write, Places[Part].Write);
    if (Reads)
      Tie(Places[Part].Read, Places[Cell].Read);
    if (Lanes & CopiedTo && !isShared(Id))
      drawFromOrigins(Part, Over.Loose);
  });
}
