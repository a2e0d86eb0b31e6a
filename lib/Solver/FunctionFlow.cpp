//===- FunctionFlow.cpp - Where the addresses of functions go -------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The half of `xta` that is for function pointers, which have no static type
/// to keep them apart within a function. So each variable has a set of its own.
//===----------------------------------------------------------------------===//

#include "FieldFlow.h"

using namespace llvm;
using namespace pta;

namespace {

class FunctionFlow final : public FieldFlow {
public:
  explicit FunctionFlow(const Program &Input) : FieldFlow(Input) {}

  void add(const Fragment &Code) override;
  void add(const Constraint &Statement) override;
  void install(VarId, SymbolId, bool) override {}
  uint64_t progress(const Call &Site) override {
    return progressOf(calleesOf(Site));
  }
  bool admits(const Call &Site, const Target &Candidate) override {
    return Candidate.VTable != SymbolId::None ||
           mayHold(calleesOf(Site), Candidate.Callee);
  }

private:
  struct Variable {
    NodeId Node;
    /// Set if it holds nothing but an address in this global.
    SymbolId Global = SymbolId::None;
    int32_t Offset = 0;
    /// The base of an access by name that it is loaded from.
    VarId LoadedFrom = VarId::None;
    bool IsDefined = false;
  };

  /// A global that is not known to be made of records.
  struct PlainGlobal {
    NodeId Cell;
    bool IsExposed = false;
    /// What is stored at which offset, until it is exposed.
    std::vector<std::pair<int64_t, NodeId>> Words = {};
  };

  NodeId calleesOf(const Call &Site) const;
  NodeId cellAt(const Path &At);
  NodeId cellIn(SymbolId Global, int64_t Offset);
  NodeId cellIn(RecordId Whole, int64_t Offset);
  void shareWithRecords(const Symbol &Global, int64_t Offset, NodeId Value);
  void addStore(const Path &At, NodeId Value);
  NodeId use(VarId Id);
  NodeId valueOf(SymbolId Id);

  Table<VarId, Variable> Variables;
  DenseMap<SymbolId, PlainGlobal> Plain;
  DenseMap<SymbolId, NodeId> Indirect;
  DenseMap<uint32_t, SmallVector<RecordId>> RecordsBySize;
};

} // namespace

NodeId FunctionFlow::calleesOf(const Call &Site) const {
  VarId Holder = Site.hasReceiver() ? Site.NonVirtual : Site.Pointer;
  return Holder == VarId::None ? AnyStored : Variables[Holder].Node;
}

NodeId FunctionFlow::cellIn(RecordId In, int64_t Offset) {
  while (In != RecordId::None && Offset >= 0) {
    const Record &Whole = Input.Records[In];
    Offset %= Whole.Size;
    auto Members = Whole.members();
    auto Past = llvm::partition_point(Members, [&](MemberId Each) {
      return Input.Members[Each].Offset <= Offset;
    });
    if (Past == Members.begin())
      break;
    MemberId Field = *std::prev(Past);
    Offset -= Input.Members[Field].Offset;
    In = Input.Members[Field].Type;
    if (In == RecordId::None && Offset < Input.Members[Field].Size)
      return cellOf(Field);
  }
  return NodeId::None;
}

/// The address of a global's field is a constant, which does not name it.
NodeId FunctionFlow::cellIn(SymbolId Id, int64_t Offset) {
  const Symbol &Global = Input.Symbols[Id];
  if (Global.Record != RecordId::None)
    return cellIn(Global.Record, Offset);
  if (!Global.isDefined() || !Global.SectionName.empty() ||
      Global.is(Symbol::VTable))
    return NodeId::None;
  auto [Entry, New] = Plain.try_emplace(Id);
  if (New)
    Entry->second.Cell = addCell();
  return Entry->second.Cell;
}

NodeId FunctionFlow::cellAt(const Path &At) {
  const Variable &Base = Variables[At.Base];
  if (At.Member != MemberId::None) {
    // A global with no record of its own is used as one.
    if (Base.Global != SymbolId::None &&
        Input.Symbols[Base.Global].Record == RecordId::None)
      use(At.Base);
    return FieldFlow::cellAt(At);
  }
  if (Base.Global == SymbolId::None)
    return NodeId::None;
  if (Input.Symbols[Base.Global].Record != RecordId::None && At.Stride)
    return NodeId::None;
  return cellIn(Base.Global, int64_t(Base.Offset) + At.Offset);
}

/// A global whose initialiser has a type of its own may be any record, or array
/// of records, of its size.
void FunctionFlow::shareWithRecords(const Symbol &Global, int64_t Offset,
                                    NodeId Value) {
  auto [Entry, New] = RecordsBySize.try_emplace(Global.Size);
  if (New)
    for (RecordId Id : Input.Records.ids())
      if (const Record &Whole = Input.Records[Id];
          Whole.Size && Global.Size % Whole.Size == 0)
        Entry->second.push_back(Id);
  for (RecordId Id : Entry->second)
    Graph.link(Value, cellIn(Id, Offset));
}

void FunctionFlow::addStore(const Path &At, NodeId Value) {
  store(cellAt(At), Value, At);
  const Variable &Base = Variables[At.Base];
  auto Found = Plain.find(Base.Global);
  if (At.Member != MemberId::None || Found == Plain.end())
    return;
  int64_t Offset = int64_t(Base.Offset) + At.Offset;
  if (At.Stride)
    store(NodeId::None, Value);
  else if (Found->second.IsExposed)
    shareWithRecords(Input.Symbols[Base.Global], Offset, Value);
  else
    Found->second.Words.emplace_back(Offset, Value);
}

/// The node of a variable whose value goes somewhere else.
NodeId FunctionFlow::use(VarId Id) {
  const Variable &Used = Variables[Id];
  NodeId Cell = Used.Global == SymbolId::None
                    ? NodeId::None
                    : cellIn(Used.Global, Used.Offset);
  if (Cell == NodeId::None)
    return Used.Node;
  const Symbol &Global = Input.Symbols[Used.Global];
  if (Global.Record != RecordId::None) {
    // A pointer to a record's start is taken for one to the whole record.
    if (Used.Offset % Input.Records[Global.Record].Size)
      expose(Cell);
  } else if (PlainGlobal &Own = Plain[Used.Global];
             !std::exchange(Own.IsExposed, true)) {
    load(readOf(Cell), NodeId::None);
    for (auto [Offset, Value] : std::exchange(Own.Words, {}))
      shareWithRecords(Global, Offset, Value);
  }
  return Used.Node;
}

/// What an ifunc, or a variable of the library, stands for.
NodeId FunctionFlow::valueOf(SymbolId Id) {
  auto [Entry, New] = Indirect.try_emplace(Id);
  return New ? Entry->second = Graph.addNodes() : Entry->second;
}

void FunctionFlow::add(const Fragment &Code) {
  NodeId First = Graph.addNodes(Code.NumVars);
  for (uint32_t Index = 0; Index != Code.NumVars; ++Index)
    Variables.add({NodeId(raw(First) + Index)});
  for (const Constraint &Statement : Code.Statements) {
    if (is_contained(
            {Constraint::Store, Constraint::SetVTable, Constraint::Escape},
            Statement.Op))
      continue;
    Variable &Defined = Variables[Statement.Value];
    bool IsOnly = !std::exchange(Defined.IsDefined, true);
    if (!IsOnly)
      use(Statement.Value);
    Defined.Global = SymbolId::None;
    if (Statement.Op == Constraint::Load &&
        Statement.At.Member != MemberId::None)
      Defined.LoadedFrom = Statement.At.Base;
    if (Statement.Op != Constraint::Address ||
        Input.Symbols[Statement.Symbol].Form != Symbol::Variable)
      continue;
    Defined.Global = Statement.Symbol;
    Defined.Offset = Statement.At.Offset;
    if (!IsOnly) {
      use(Statement.Value);
      Defined.Global = SymbolId::None;
    }
  }
  for (const Constraint &Statement : Code.Statements)
    add(Statement);
}

void FunctionFlow::add(const Constraint &Statement) {
  NodeId Value = Variables[Statement.Value].Node;
  const Path &At = Statement.At;
  switch (Statement.Op) {
  case Constraint::Address:
    if (Input.Symbols[Statement.Symbol].Form == Symbol::Function) {
      put(Value, Statement.Symbol);
    } else if (Input.Symbols[Statement.Symbol].Form == Symbol::IFunc) {
      Graph.link(valueOf(Statement.Symbol), Value);
      Graph.link(Value, valueOf(Statement.Symbol));
    }
    return;
  case Constraint::Stack:
  case Constraint::Heap:
  case Constraint::Library:
    return;
  case Constraint::Move:
  case Constraint::Cast:
    if (NodeId Base = use(At.Base); At.Member == MemberId::None)
      return Graph.link(Base, Value);
    return expose(cellOf(At.Member));
  case Constraint::Load: {
    // A copy of a record that may be a pun reads each word in both ways.
    if (At.Member == MemberId::None &&
        Variables[Statement.Value].LoadedFrom == At.Base && !At.Stride &&
        At.Use == Path::Typed)
      return;
    return load(Value, cellAt(At));
  }
  case Constraint::Store:
  case Constraint::SetVTable:
    return addStore(At, use(Statement.Value));
  case Constraint::Unknown:
    return load(Value, NodeId::None);
  case Constraint::Escape:
    return store(NodeId::None, use(Statement.Value));
  }
}

std::unique_ptr<Flow> pta::makeFunctionFlow(const Program &Input) {
  return std::make_unique<FunctionFlow>(Input);
}
