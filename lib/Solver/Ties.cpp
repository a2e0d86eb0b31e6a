//===- Ties.cpp - What passes between fields and plain bytes --------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Initialisers, `memcpy`, offset tables and optimised code reach a declared
/// field without naming it. Tying every cell to every field that it may overlap
/// is sound, but one false pointer then mixes the fields of an object, which
/// makes more false pointers, until every set holds everything. So the evidence
/// decides:
///
/// - Data passes if unseen or optimised code is involved, if the access goes by
///   offset into the declared type, or if it reaches few places and the view is
///   clear: it came from a precise pointer, and few other views disagree with
///   it.
/// - Otherwise functions alone may pass, because they lead to no more memory.
///
/// Views are tied only when all else is solved, so that it is known which are
/// clear. A vtable never passes into a scalar field, which may belong to
/// another record of the same structure: the class must stay with the object.
//===----------------------------------------------------------------------===//

#include "Memory.h"

using namespace llvm;
using namespace pta;

/// How many bytes at the start of a view share their data with a cell.
uint32_t Memory::sharedBytes(PlaceId Cell, const View &Over,
                             uint16_t How) const {
  constexpr uint32_t All = ~0U;
  Offsets At = Places[Cell].At;
  uint32_t Size = Input.Records[Over.Record].Size;
  if (How & ByUnseen || Layout.ignoresFields())
    return All;
  if (isCrowded(Places[Cell].In, Over))
    return 0;
  // A small record may be passed in registers, which are read by offset.
  bool Certain = Over.How == Fit::Declared || How & Narrow ||
                 (!At.Stride && Size <= 2 * Word && !Over.Contested);
  if (How & AsBytes && Certain &&
      (!Over.Contested || isClear(Places[Cell].In, Over)))
    return All;
  if (!isClear(Places[Cell].In, Over))
    How &= ~(Narrow | InPun);
  if (How & InPun)
    return All;
  // The address of a global's field is a constant, which does not name it.
  bool Folded =
      Over.How == Fit::Declared &&
      is_contained({Object::Global, Object::Constant}, objectAt(Cell).Form);
  if (!Folded && !(Over.Doubtful && How & Narrow))
    return 0;
  if (At.Stride % Size == 0 ||
      (At == Offsets::any() && How & AsScalar && How & Narrow))
    return All;
  return At.Stride % Word && At.Stride != 1 ? 0
         : How & Narrow && How & AsScalar
             ? All
             : Layout.leadingPointerBytes(Over.Record);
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

/// Whether the view is likely to be true, and to be all that the memory is.
bool Memory::isClear(RegionId In, const View &Over) const {
  return Over.How == Fit::Declared ||
         (!Over.Wide && Regions[In].NumContested < MaxClear &&
          !States[Regions[In].Owner].Generic);
}

bool Memory::isCrowded(RegionId In, const View &Over) const {
  return Over.How != Fit::Declared &&
         ((Over.Contested && Regions[In].NumContested >= MaxContested) ||
          States[Regions[In].Owner].Generic);
}

void Memory::postponeTie(PlaceId Cell, Link Over, uint16_t How) {
  bool Idle = isCrowded(Places[Cell].In, Views[Over]) &&
              !(How & (AsBytes | CopiedTo | ForVTable)) &&
              !Layout.ignoresFields();
  ObjectId Owner = Regions[Places[Cell].In].Owner;
  if (States[Owner].Generic && Owner != SharedOwner)
    return;
  if (Layout.hasFields(Views[Over].Record) && How != Untouched && !Idle)
    PostponedTies.push_back({Cell, Over, How});
}

bool Memory::tieViews() {
  bool Any = !PostponedTies.empty() || !NewViews.empty();
  Any |= !PostponedCopies.empty();
  // An object that begins with a vtable is not copied as so many bytes.
  for (auto [Id, Op] : std::exchange(PostponedCopies, {})) {
    RegionId In = Places[Id].In;
    if (Places[Regions[In].Start].Uses & ForVTable &&
        (objectAt(Id).Form == Object::Heap ||
         objectAt(Id).Record != RecordId::None))
      continue;
    NodeId Cell = cellNode(Op, Path::Copied, Id),
           Proxy = ByteCopies.lookup(pairKey(Id, Op));
    Op == Load ? Graph.link(Cell, Proxy) : Graph.link(Proxy, Cell);
  }
  Any |= findPunningCopies();
  for (auto [Base, Targets] : std::exchange(NarrowAccesses, {}))
    if (Sets.size(Graph.setOf(Base)) <= MaxNarrow)
      Sets.forEach(Targets, [&](uint32_t Target) {
        uint16_t Uses = Places[PlaceId(Target)].Uses;
        if (Uses && !(Uses & Narrow)) {
          use(PlaceId(Target), Narrow);
          Any = true;
        }
      });
  for (auto [In, Index] : std::exchange(NewViews, {}))
    if (!Graph.isExhausted())
      relateToOthers(In, View(Views[Index]));
  for (const Tie &Each : std::exchange(PostponedTies, {}))
    if (ObjectId Owner = Regions[Places[Each.Cell].In].Owner;
        !Graph.isExhausted() &&
        (!States[Owner].Generic || Owner == SharedOwner))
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
  bool Reads =
      How & ~(CopiedTo | ForVTable | Narrow) && !objectAt(Cell).isReadOnly();
  bool Writes = How & ~(CopiedFrom | ForVTable | Narrow);
  uint32_t Shared = How & ~ForVTable ? sharedBytes(Cell, Over, How) : 0;
  bool Crowded = isCrowded(Places[Cell].In, Over);
  bool Code = (Reads || Writes) &&
              (isClear(Places[Cell].In, Over) ? Over.Doubtful || !At.Stride
               : How & AsBytes                ? Over.Doubtful || !At.Stride
                                              : Over.Loose && !Over.Contested);
  uint16_t Lanes = How & (ForVTable | CopiedTo);
  ++Sets.Work;
  HasDoubts |= !Shared && (How & AsBytes || Over.Loose);
  if (!Shared && !Code && !Lanes)
    return;

  Layout.forEachField(
      Over.Record, At, Word, [&](MemberId Id, Offsets Inside, uint32_t Start) {
        const Member &Field = Input.Members[Id];
        uint16_t Own = isScalar(Field) ? Lanes & ~ForVTable : Lanes;
        bool Data =
            Start < Shared || (Field.Form == Member::Array && Over.Doubtful &&
                               How & Narrow && isClear(Places[Cell].In, Over));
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
          drawFromOrigins(Part, Over.Loose && !Crowded && !Over.At.Stride);
      });
}
