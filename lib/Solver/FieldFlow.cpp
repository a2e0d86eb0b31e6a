//===- FieldFlow.cpp - Sets of symbols for code and for fields ------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "FieldFlow.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace pta;

/// A record that lies at more offsets than this may lie anywhere.
static constexpr size_t MaxPlacements = 64;

FieldFlow::FieldFlow(const Program &Input, bool Logs)
    : Input(Input), Graph({}, Logs), AnyStored(Graph.addNodes()), Layout(Input),
      AllStored(Graph.addNodes()), AllLoose(Graph.addNodes()),
      Cells(Input.Members.size(), NodeId::None),
      Placements(Input.Records.size()) {
  Graph.add(AnyStored, Graph.Sets.singleton(Stored));
  Graph.link(AllLoose, AllStored);
  // Optimised code names no fields, so there any value may go to any.
  Unnamed = Input.HasOptimizedCode ? AllLoose : addFilter(AllLoose, false);
  placeRecords();
}

void FieldFlow::placeRecords() {
  // IR shows puns only on the records that code uses, and a global's need not.
  BitVector OfGlobal(Input.Records.size());
  for (const Symbol &Global : Input.Symbols)
    if (!Input.FromSource && Global.Record != RecordId::None)
      OfGlobal.set(raw(Global.Record));
  for (RecordId Id : reverse(Input.Records.ids())) {
    auto &Own = Placements[Id];
    if (Input.Records[Id].Punnable || OfGlobal[raw(Id)])
      Own.emplace_back(Id, 0);
    Own.truncate(std::min(Own.size(), MaxPlacements));
    for (MemberId Index : Input.Records[Id].members())
      if (const Member &Part = Input.Members[Index];
          Part.Type != RecordId::None)
        for (auto [Outer, Start] : Own)
          Placements[Part.Type].emplace_back(Outer, Start + Part.Offset);
  }
}

NodeId FieldFlow::addFilter(NodeId To, bool IsPun) {
  NodeId From = Graph.addNodes();
  Graph.watch(From, *this, Filters.size());
  Filters.push_back({To, IsPun});
  return From;
}

void FieldFlow::notice(uint32_t Tag, SetId Added) {
  SmallVector<uint32_t, 64> Passed;
  Graph.Sets.forEach(Added, [&](uint32_t Element) {
    if (Element >= NumMarks && (Element - NumMarks) % 2 == 0)
      Passed.push_back(Element + Filters[Tag].IsPun);
  });
  Graph.add(Filters[Tag].To, Graph.Sets.make(Passed));
}

NodeId FieldFlow::addCell() {
  NodeId Cell = Graph.addNodes(2);
  Graph.link(Cell, readOf(Cell));
  Graph.link(Cell, AllStored);
  Graph.add(readOf(Cell), Graph.Sets.singleton(Loose));
  return Cell;
}

void FieldFlow::meet(NodeId Cell, uint32_t Offset, StringRef Prefix) {
  // The shift keeps clear of the keys that DenseMap reserves.
  auto [Entry, New] = Meetings.try_emplace((xxh3_64bits(Prefix) + Offset) >> 1);
  auto &[Written, Read] = Entry->second;
  if (New) {
    Read = Graph.addNodes();
    Written = addFilter(Read, true);
  }
  Graph.link(Cell, Written);
  Graph.link(Read, readOf(Cell));
}

NodeId FieldFlow::writtenAt(uint32_t Offset) {
  auto [Entry, New] = WrittenAt.try_emplace(Offset);
  return New ? Entry->second = Graph.addNodes() : Entry->second;
}

void FieldFlow::joinByOffset(MemberId Field, NodeId Cell) {
  constexpr uint32_t MaxElements = 16, MaxVariantWords = 8;
  const Member &Part = Input.Members[Field];
  const uint32_t Word = Input.PointerSize;
  if (!Placements[Part.Parent].empty() &&
      (Placements[Part.Parent].size() == MaxPlacements || !Part.Size ||
       Part.Size > MaxElements * Word))
    return expose(Cell);
  for (auto [Outer, Start] : Placements[Part.Parent])
    for (uint32_t At = 0; At + Word <= Part.Size; At += Word) {
      uint32_t Offset = Start + Part.Offset + At;
      Graph.link(writtenAt(Offset), readOf(Cell));
      meet(Cell, Offset,
           StringRef(Layout.shapeOf(Outer)).take_front(Offset + Word));
      // The members of a union need not begin alike.
      if (Input.Records[Outer].Size <= MaxVariantWords * Word)
        meet(Cell, Offset, "");
    }
}

NodeId FieldFlow::cellOf(MemberId Field) {
  const Member &Part = Input.Members[Field];
  if (Cells[Field] == NodeId::None && Part.Type == RecordId::None &&
      Part.Form != Member::Storage) {
    Cells[Field] = addCell();
    joinByOffset(Field, Cells[Field]);
  }
  return Cells[Field];
}

NodeId FieldFlow::cellAt(const Path &At) {
  if (At.Member == MemberId::None)
    return NodeId::None;
  const Member &Field = Input.Members[At.Member];
  bool Inside = Field.Form == Member::Array
                    ? !At.Unbounded && At.Offset >= 0 &&
                          (!Field.Size || uint32_t(At.Offset) < Field.Size)
                    : !At.Offset && !At.Stride;
  // A copy or a walk that starts at a scalar runs on over the members after it.
  if (!Inside &&
      (Field.Form == Member::Scalar || Field.Form == Member::Pointer))
    for (MemberId Later : Input.Records[Field.Parent].members())
      if (Later >= At.Member)
        expose(cellOf(Later));
  bool UnnotedPun = At.Loose && Placements[Field.Parent].empty();
  return Inside && !UnnotedPun ? cellOf(At.Member) : NodeId::None;
}

void FieldFlow::load(NodeId To, NodeId Cell) {
  Graph.link(Cell == NodeId::None ? AnyStored : readOf(Cell), To);
}

void FieldFlow::store(NodeId Cell, NodeId From) {
  Graph.link(From, Cell == NodeId::None ? Unnamed : Cell);
}

void FieldFlow::expose(NodeId Cell) {
  if (Cell == NodeId::None || !Exposed.insert(raw(Cell)).second)
    return;
  Graph.link(AnyStored, readOf(Cell));
  Graph.link(Cell, Unnamed);
}

void FieldFlow::join(const Constraint &Statement, const Step &Cause) {
  because(Cause, nodeOf(Statement.Value));
  add(Statement);
}

void FieldFlow::addStatements(const Fragment &Code) {
  for (const Constraint &Statement : Code.Statements) {
    if (Graph.Log)
      because(Step::of(Statement, Code.Owner), nodeOf(Statement.Value));
    add(Statement);
  }
}

void FieldFlow::settle() {
  while (Graph.step()) {
  }
}

bool FieldFlow::mayHold(NodeId Holder, SymbolId Id) {
  SetPool &Sets = Graph.Sets;
  auto Has = [&](SetId Set) {
    return Sets.contains(Set, elementOf(Id)) ||
           Sets.contains(Set, elementOf(Id) + 1);
  };
  auto LeastOf = [&](SetId Set) {
    return Set == SetId::Empty ? NumMarks : Sets.front(Set);
  };
  SetId Own = Graph.setOf(Holder), Loosely = Graph.setOf(AllLoose);
  if (LeastOf(Own) >= NumMarks)
    return Has(Own);
  bool Any = LeastOf(Own) == Stored || LeastOf(Loosely) == Stored;
  return Has(Any ? Graph.setOf(AllStored) : Loosely) || Has(Own);
}

std::vector<Step> FieldFlow::traceElement(NodeId Holder, uint32_t Element) {
  return Graph.Log->trace(
      Graph, Holder, Element, [](uint32_t Earlier, uint32_t Later) {
        return Earlier >= NumMarks && (Earlier - NumMarks) % 2 == 0 &&
               Later == Earlier + 1;
      });
}

std::vector<Step> FieldFlow::trace(NodeId Holder, SymbolId Id) {
  if (!Graph.Log || !mayHold(Holder, Id))
    return {};
  auto Holds = [&](NodeId Node, uint32_t Element) {
    return Graph.Sets.contains(Graph.setOf(Node), Element);
  };
  uint32_t Mark = Graph.Sets.front(Graph.setOf(Holder));
  for (NodeId Node : {Holder, Mark == Stored ? AllStored : AllLoose, AllStored})
    for (uint32_t Element : {elementOf(Id), elementOf(Id) + 1}) {
      if (!Holds(Node, Element))
        continue;
      std::vector<Step> Steps = traceElement(Node, Element);
      if (Node != Holder) {
        Steps.push_back({Step::Mix});
        append_range(Steps, traceElement(Holder, Mark));
      }
      return Steps;
    }
  return {};
}

uint64_t FieldFlow::progressOf(NodeId Holder) {
  uint64_t Sum = 0;
  for (NodeId Id : {Holder, AllStored, AllLoose})
    Sum += Graph.Sets.size(Graph.setOf(Id));
  return Sum;
}
