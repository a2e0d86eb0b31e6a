//===- Memory.cpp - Rules for paths, loads and stores ---------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Each step from a set of places is remembered by the set's id, and all loads
/// or stores through one set share one hub node.
//===----------------------------------------------------------------------===//

#include "Memory.h"
#include <numeric>

using namespace llvm;
using namespace pta;

Memory::Memory(const Program &Input, InclusionGraph &Graph, bool ShareFields,
               std::function<void(PlaceId)> FillVTable)
    : Escaped(Graph.addNodes()), FromOutside(Graph.addNodes()), Input(Input),
      Graph(Graph), Sets(Graph.Sets), Layout(Input), Word(Input.PointerSize),
      ShareFields(ShareFields), FillVTable(std::move(FillVTable)),
      SharedRecords(ShareFields ? Input.Records.size() : 0) {
  for (PlaceId Id : {PlaceId::Unknown, PlaceId::LookedUp}) {
    addObject({});
    Places[Id].Write = Places[Id].WriteVTable = Escaped;
    Places[Id].Read = FromOutside;
  }
  Graph.add(FromOutside, Sets.singleton(raw(PlaceId::Unknown)));

  // Unseen code may read and write all of an object that it has a pointer into.
  NodeId Exposed = Graph.addNodes();
  access(Move, Exposed, Escaped, {.Stride = 1, .Unbounded = true});
  access(Load, Escaped, Exposed, {});
  access(Store, FromOutside, Exposed, {});
}

void Memory::access(Access Op, NodeId Value, NodeId Base, Path At) {
  if (Value == NodeId::None || Base == NodeId::None)
    return;
  if (At.Member != MemberId::None && !Layout.isField(At.Member))
    At.Offset +=
        int32_t(Input.Members[std::exchange(At.Member, MemberId::None)].Offset);
  // A pointer that moves by part of a word is going through bytes.
  if (Op == Move && At.Offset % int32_t(Word))
    At.Stride = 1;

  if (At.Member != MemberId::None && ShareFields)
    accessShared({Op, true, Value, At}, Base);
  else if (Op == Move && At.Member == MemberId::None && !At.Offset &&
           !At.Stride)
    Graph.link(Base, Value);
  else
    watch(Base, {Op, false, Value, At});
}

void Memory::watch(NodeId Base, const Rule &New) {
  Rules.push_back(New);
  Graph.watch(Base, *this, Rules.size() - 1);
}

/// A shared field is the same place whatever the base. The bases of all
/// selections of one record are looked at together, to find its views.
void Memory::accessShared(const Rule &New, NodeId Base) {
  SharedRecord &Record = SharedRecords[Input.Members[New.At.Member].Parent];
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
  apply(New.Op, New.Value, shift(Sets.singleton(raw(Field)), New.At));
}

void Memory::notice(uint32_t Tag, SetId Added) {
  Rule Current = Rules[Tag];
  bool HasUnknown =
      Added != SetId::Empty && isUnknown(PlaceId(Sets.front(Added)));
  if (Current.OnlyUnknown) {
    if (HasUnknown)
      apply(Current.Op, Current.Value, {Sets.singleton(raw(PlaceId::Unknown))});
    return;
  }
  if (Current.Op == Select) {
    RecordId Id = Input.Members[Current.At.Member].Parent;
    Sets.forEach(Added, [&](uint32_t Base) { sight(PlaceId(Base), Id); });
    if (HasUnknown && ShareFields &&
        !std::exchange(SharedRecords[Id].SeenUnknown, true))
      for (auto [Waiting, Base] : SharedRecords[Id].Waiting)
        Graph.watch(Base, *this, Waiting);
    return;
  }
  if (Current.At.Member != MemberId::None)
    Added = selectField(Added, Current.At.Member);
  apply(Current.Op, Current.Value, shift(Added, Current.At));
}

void Memory::apply(Access Op, NodeId Value, Destination To) {
  if (Op == Move)
    Graph.add(Value, To.Places);
  else if (Op == Load)
    Graph.link(hubOf(Op, To.Places), Value);
  else
    Graph.link(Value, hubOf(Op, To.Places));
  access(Op, Value, To.More, {});
}

NodeId Memory::hubOf(Access Op, SetId Targets) {
  if (Sets.size(Targets) < 2)
    return Targets == SetId::Empty ? NodeId::None
                                   : nodeOf(Op, PlaceId(Sets.front(Targets)));
  auto [Entry, New] = Hubs.try_emplace(pairKey(Targets, Op));
  if (!New)
    return Entry->second;
  NodeId Hub = Entry->second = Graph.addNodes();
  Sets.forEach(Targets, [&](uint32_t Target) {
    NodeId Cell = nodeOf(Op, PlaceId(Target));
    Op == Load ? Graph.link(Cell, Hub) : Graph.link(Hub, Cell);
  });
  return Hub;
}

/// Maps each place of \p From, and remembers the result for a larger set.
template <typename Mapper>
static SetId mapPlaces(SetPool &Sets, DenseMap<uint64_t, SetId> &Known,
                       SetId From, uint32_t Key, Mapper Map) {
  bool Remember = Sets.size(From) > 1;
  if (Remember)
    if (auto Found = Known.find(pairKey(From, Key)); Found != Known.end())
      return Found->second;
  SmallVector<uint32_t, 64> Mapped;
  Sets.forEach(From, [&](uint32_t Element) {
    auto Id = PlaceId(Element);
    if (PlaceId To = isUnknown(Id) ? PlaceId::Unknown : Map(Id);
        To != PlaceId::None)
      Mapped.push_back(raw(To));
  });
  SetId Result = Sets.make(Mapped);
  if (Remember)
    Known[pairKey(From, Key)] = Result;
  return Result;
}

SetId Memory::selectField(SetId Bases, MemberId Field) {
  RecordId Record = Input.Members[Field].Parent;
  // The objects that the record fits are the same for all its fields.
  SetId Holders =
      mapPlaces(Sets, Owners, Bases, raw(Record), [&](PlaceId Base) {
        return sight(Base, Record) ? Starts[Regions[Places[Base].In].Owner]
                                   : PlaceId::None;
      });
  return mapPlaces(Sets, Selections, Holders, raw(Field), [&](PlaceId Holder) {
    return Regions[fieldRegion(Regions[Places[Holder].In].Owner, Field)].Start;
  });
}

static std::pair<uint64_t, uint64_t> keyOf(uint32_t Subject, int32_t Offset,
                                           uint32_t Stride, bool Unbounded) {
  return {pairKey(Subject, Unbounded), pairKey(Offset, Stride)};
}

Memory::Destination Memory::shift(SetId From, const Path &By) {
  if (!By.Offset && !By.Stride)
    return {From};
  WideKey Key = keyOf(raw(From), By.Offset, By.Stride, By.Unbounded);
  bool Remember = Sets.size(From) > 1;
  if (Remember)
    if (auto Found = Shifts.find(Key); Found != Shifts.end())
      return Found->second;

  SmallVector<uint32_t, 64> Moved;
  SmallVector<NodeId> Beyond;
  Sets.forEach(From, [&](uint32_t Element) {
    NodeId Exit = NodeId::None;
    if (PlaceId To = shift(PlaceId(Element), By, Exit); To != PlaceId::None)
      Moved.push_back(raw(To));
    if (Exit != NodeId::None)
      Beyond.push_back(Exit);
  });
  Destination Result{Sets.make(Moved)};
  if (!Beyond.empty()) {
    Result.More = all_equal(Beyond) ? Beyond.front() : Graph.addNodes();
    for (NodeId Exit : Beyond)
      Graph.link(Exit, Result.More);
  }
  if (Remember)
    Shifts[Key] = Result;
  return Result;
}

/// Whether stepping by a variable amount may take a pointer out of \p Field.
/// Programs use adjacent scalars as an array, and a first member as a base.
static bool stepsOut(const Member &Field, const Path &By) {
  if (By.Unbounded || Field.Form == Member::Scalar ||
      Field.Form == Member::Pointer)
    return true;
  return Field.Form != Member::Array && !Field.Offset && Field.Size &&
         By.Stride % Field.Size;
}

PlaceId Memory::shift(PlaceId From, const Path &By, NodeId &Exit) {
  RegionId In = Places[From].In;
  Offsets At = Places[From].At;
  Offsets To = Offsets::make(int64_t(At.Offset) + By.Offset,
                             std::gcd(At.Stride, By.Stride));
  if (Regions[In].Field == MemberId::None) {
    const Object &Whole = Objects[Regions[In].Owner];
    if (Whole.Form == Object::Nothing || Whole.Form == Object::Function)
      return From;
    if (!To.Stride &&
        (To.Offset < 0 || (Whole.Size && uint32_t(To.Offset) > Whole.Size)))
      return By.Unbounded ? place(In, Offsets::any()) : PlaceId::None;
    return place(In, To);
  }

  const Member &Field = Input.Members[Regions[In].Field];
  bool Outside =
      !To.Stride &&
      (To.Offset < 0 || (Field.Size && uint32_t(To.Offset) >= Field.Size));
  if (Outside || (By.Stride && stepsOut(Field, By))) {
    Exit = leaveField(In, To, By.Unbounded);
    return PlaceId::None;
  }
  // In an array, a constant step may stay or may go to what contains it.
  bool Back = By.Offset < 0 && uint32_t(-By.Offset) >= Field.Offset &&
              By.Offset % int32_t(Word) == 0;
  bool Past = Field.Size && By.Offset >= int32_t(Field.Size);
  if (To.Stride && !By.Stride && By.Unbounded)
    Exit = leaveField(In, To, true);
  else if (To.Stride && !By.Stride && (Back || Past))
    Exit = leaveField(In, {By.Offset, 0}, false);
  return place(In, To);
}

NodeId Memory::leaveField(RegionId From, Offsets InField, bool Unbounded) {
  constexpr unsigned MaxExits = 16;
  const Member &Field = Input.Members[Regions[From].Field];
  FrameId Parent = frameOf(Regions[From].Owner, Field.Parent);
  Offsets At = InField.shifted(Field.Offset);
  auto Key = [&] {
    return keyOf(raw(Parent), At.Offset, At.Stride, Unbounded);
  };
  if (Frames[Parent].NumExits >= MaxExits && !Exits.contains(Key())) {
    At = Offsets::any();
    Unbounded = true;
  }
  auto [Entry, New] = Exits.try_emplace(Key());
  if (!New)
    return Entry->second;
  NodeId Exit = Entry->second = Graph.addNodes();
  ++Frames[Parent].NumExits;
  access(Move, Exit, basesOf(Parent),
         {.Offset = At.Offset, .Stride = At.Stride, .Unbounded = Unbounded});
  return Exit;
}
