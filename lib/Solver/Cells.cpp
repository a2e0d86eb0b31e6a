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
  States.push_back({Start});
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
  if (Field != MemberId::None && States[Owner].Generic)
    Generics.Unmerged.push_back(raw(Regions[Id].Start));
  Sets.Work += 4;
  return Id;
}

Memory::RegionId Memory::fieldRegion(ObjectId Owner, MemberId Field) {
  if (isShared(Field) || States[Owner].Generic)
    Owner = SharedOwner;
  auto [Entry, New] = FieldRegions.try_emplace(pairKey(Owner, Field));
  if (New)
    Entry->second = addRegion(Owner, Field);
  if (New) {
    Regions[Entry->second].PreviousField =
        std::exchange(States[Owner].LastField, Entry->second);
    if (auto Known = FieldHolders.find(raw(Field)); Known != FieldHolders.end())
      Graph.add(Known->second, Sets.singleton(raw(States[Owner].Start)));
    else
      OwnersOfField[Field].push_back(raw(States[Owner].Start));
  }
  return Entry->second;
}

PlaceId Memory::place(RegionId In, Offsets At, bool Limited, RecordId Tag) {
  constexpr unsigned MaxPlaces = 128;
  if (isGenericBytes(In)) {
    In = MergedRegion;
    At = Offsets::any();
  }
  At = canonical(typeOf(In), At);
  if (Places[Regions[In].Start].At == At && Tag == RecordId::None)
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
    if (States[Regions[In].Owner].Generic)
      Generics.Unmerged.push_back(raw(Entry->second));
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
  use(Cell, AsBytes | Narrow);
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
  if (Intent == Path::Copied && Places[Id].At.Stride == 1 && Whole.Size &&
      !Layout.ignoresFields()) {
    auto [Entry, New] = ByteCopies.try_emplace(pairKey(Id, Op));
    if (New) {
      Entry->second = Graph.addNodes();
      PostponedCopies.emplace_back(Id, Op);
    }
    return Entry->second;
  }
  return cellNode(Op, Intent, Id);
}

NodeId Memory::cellNode(Access Op, Path::Intent Intent, PlaceId Id) {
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
  RecordId Tag = Places[Left].Tag, Other = Places[Right].Tag;
  if (Left == Right ||
      (Tag != Other && Tag != RecordId::None && Other != RecordId::None) ||
      !Places[Left].At.relativeTo(Places[Right].At).meets(Word, Word))
    return;
  for (auto [From, To] : {std::pair(Left, Right), std::pair(Right, Left)}) {
    Graph.link(Places[From].Write, Places[To].Read);
    if (Places[To].Tag == RecordId::None)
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
  if (IsWord && Places[Id].Tag != RecordId::None) {
    PlaceId Untagged = place(In, At, false);
    use(Untagged, Untouched);
    tieOverlapping(Id, Untagged);
  }
}

void Memory::use(PlaceId Id, uint8_t How) {
  uint8_t New = How & ~Places[Id].Uses;
  if (!New)
    return;
  if (!std::exchange(Places[Id].Uses, Places[Id].Uses | New))
    addCell(Id);
  RegionId In = Places[Id].In;
  if (New == Untouched)
    return;
  uint8_t Ties =
      New & Narrow ? Places[Id].Uses : New | (Places[Id].Uses & Narrow);
  if (New & ForVTable) {
    Places[Id].WriteVTable = Graph.addNodes();
    Graph.link(Places[Id].WriteVTable, Places[Id].Read);
    forEachCell(In, [&](PlaceId Other) { tieOverlapping(Id, Other); });
  }
  if (Regions[In].Owner != SharedOwner && States[Regions[In].Owner].Generic)
    tieToShared(Id);
  else if (Regions[In].Owner == SharedOwner &&
           Regions[In].Field != MemberId::None && !isShared(Regions[In].Field))
    drawFromOrigins(Id, false);
  if (RecordId Declared = typeOf(In).Type; Declared != RecordId::None)
    tieToView(Id,
              {Declared, Places[Regions[In].Start].At, Fit::Declared,
               Layout.isLoose(Declared), Layout.isLoose(Declared)},
              Ties);
  for (Link Next = Regions[In].FirstView; Next; Next = Views[Next].Next)
    postponeTie(Id, Next, Ties);
}

PlaceId Memory::fieldCell(ObjectId Owner, MemberId Field, Offsets At,
                          uint8_t How) {
  RegionId In = fieldRegion(Owner, Field);
  PlaceId Cell =
      isScalar(Input.Members[Field]) ? Regions[In].Start : place(In, At, false);
  use(Cell, How);
  return Cell;
}

/// How many bytes at the start of a view share their data with a cell.
uint32_t Memory::sharedBytes(PlaceId Cell, const View &Over,
                             uint8_t How) const {
  constexpr uint32_t All = ~0U;
  Offsets At = Places[Cell].At;
  uint32_t Size = Input.Records[Over.Record].Size;
  if (Layout.ignoresFields())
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

void Memory::postponeTie(PlaceId Cell, Link Over, uint8_t How) {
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
    if (Base == NodeId::None || Sets.size(Graph.setOf(Base)) <= MaxNarrow)
      Sets.forEach(Targets, [&](uint32_t Target) {
        uint8_t Uses = Places[PlaceId(Target)].Uses;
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

void Memory::tieToView(PlaceId Cell, const View &Over, uint8_t How) {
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
  uint8_t Lanes = How & (ForVTable | CopiedTo);
  ++Sets.Work;
  if (!Shared && !Code && !Lanes)
    return;

  Layout.forEachField(
      Over.Record, At, Word, [&](MemberId Id, Offsets Inside, uint32_t Start) {
        const Member &Field = Input.Members[Id];
        uint8_t Own = isScalar(Field) ? Lanes & ~ForVTable : Lanes;
        bool Data =
            Start < Shared || (Field.Form == Member::Array && Over.Doubtful &&
                               How & Narrow && isClear(Places[Cell].In, Over));
        if (Data && (Reads || Writes))
          Own |= InPun | (How & AsBytes);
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
