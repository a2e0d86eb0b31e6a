//===- FunctionFlow.cpp - Where the addresses of functions go -------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The half of `xta` that is for function pointers, which have no static type
/// to keep them apart within a function. So each variable has a set of its own.
///
/// Code names no field of a global, whose addresses are constants, so they are
/// looked up by offset. A global that is no record has a cell of its own, and
/// may be read as any record once its address goes elsewhere.
//===----------------------------------------------------------------------===//

#include "FieldFlow.h"

using namespace llvm;
using namespace pta;

namespace {

class FunctionFlow final : public FieldFlow {
public:
  FunctionFlow(const Program &Input, bool Logs) : FieldFlow(Input, Logs) {}

  void add(const Fragment &Code) override;
  void add(const Constraint &Statement) override;
  void install(VarId, const Step &, bool) override {}
  uint64_t progress(const Call &Site) override {
    return progressOf(calleesOf(Site));
  }
  bool admits(const Call &Site, const Target &Candidate) override {
    return Candidate.VTable != SymbolId::None ||
           mayHold(calleesOf(Site), Candidate.Callee);
  }
  std::vector<Step> explain(const Call &Site,
                            const Target &Candidate) override {
    if (Candidate.VTable != SymbolId::None)
      return {};
    return trace(calleesOf(Site), Candidate.Callee);
  }

private:
  struct Variable {
    NodeId Node;
    /// Set if it holds nothing but an address in this global.
    SymbolId Global = SymbolId::None;
    int32_t Offset = 0;
    /// The base of an access by name that it is loaded from.
    VarId LoadedFrom = VarId::None;
    /// The type of a local variable that it points to.
    RecordId LocalType = RecordId::None;
    bool IsDefined = false;
    /// It holds nothing but the address of a local variable.
    bool IsLocal = false;
    /// It comes from stepping over data, as the cursor of `va_arg` does.
    bool IsMoved = false;
  };

  NodeId nodeOf(VarId Id) const override { return Variables[Id].Node; }
  NodeId calleesOf(const Call &Site) const;
  NodeId cellAt(const Path &At);
  NodeId cellIn(SymbolId Id, int64_t Offset);
  NodeId cellIn(RecordId In, int64_t Offset);
  void noteDefinition(const Constraint &Statement);
  void addMove(NodeId To, const Path &At);
  void addStore(const Path &At, VarId Stored);
  NodeId use(VarId Id);
  NodeId valueOf(SymbolId Id);

  Table<VarId, Variable> Variables;
  /// One cell for each global that is not known to be made of records.
  DenseMap<SymbolId, NodeId> PlainCells;
  DenseMap<SymbolId, NodeId> Indirect;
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

NodeId FunctionFlow::cellIn(SymbolId Id, int64_t Offset) {
  const Symbol &Global = Input.Symbols[Id];
  if (Global.Record != RecordId::None)
    return cellIn(Global.Record, Offset);
  if (!Global.isDefined() || !Global.SectionName.empty() ||
      Global.is(Symbol::VTable))
    return NodeId::None;
  auto [Entry, New] = PlainCells.try_emplace(Id);
  return New ? Entry->second = addCell() : Entry->second;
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

void FunctionFlow::addMove(NodeId To, const Path &At) {
  NodeId Base = use(At.Base);
  if (At.Member != MemberId::None)
    return expose(cellOf(At.Member));
  Graph.link(Base, To);
  // Bytes that are counted into a record lead to whatever lies from there on.
  RecordId Whole = Variables[At.Base].LocalType;
  if (Whole == RecordId::None || At.Offset <= 0)
    return;
  for (uint32_t Offset = At.Offset; Offset < Input.Records[Whole].Size;
       Offset += Input.PointerSize)
    expose(cellIn(Whole, Offset));
}

void FunctionFlow::addStore(const Path &At, VarId Stored) {
  NodeId Value = use(Stored), Cell = cellAt(At);
  store(Cell, Value);
  if (Cell != NodeId::None)
    return;
  if (At.Use == Path::Punned && At.Stride == 1)
    return storeAnywhere(Value);
  const Variable &Base = Variables[At.Base];
  if (At.Use == Path::Copied || Variables[Stored].IsMoved ||
      (Base.IsLocal && At.Member == MemberId::None))
    return;
  // An index into a global's array starts from a constant within that array.
  if (Base.Global != SymbolId::None && At.Member == MemberId::None)
    return Graph.link(Value,
                      cellIn(Base.Global, int64_t(Base.Offset) + At.Offset));
  // Without a pun, only a record's first member is reached by no name.
  if (!At.Stride && (At.Use == Path::Punned ? At.Offset >= 0 : !At.Offset))
    Graph.link(Value, writtenAt(At.Offset));
}

/// The node of a variable whose value goes somewhere else.
NodeId FunctionFlow::use(VarId Id) {
  const Variable &Used = Variables[Id];
  if (Used.Global == SymbolId::None)
    return Used.Node;
  const Symbol &Global = Input.Symbols[Used.Global];
  NodeId Cell = cellIn(Used.Global, Used.Offset);
  // A record's start mostly stands for the whole record, so its first member
  // is not let loose.
  if (Global.Record == RecordId::None ||
      Used.Offset % Input.Records[Global.Record].Size)
    expose(Cell);
  else if (Cell != NodeId::None && !Global.is(Symbol::Constant))
    load(readOf(Cell), NodeId::None);
  return Used.Node;
}

/// What an ifunc, or a variable of the library, stands for.
NodeId FunctionFlow::valueOf(SymbolId Id) {
  auto [Entry, New] = Indirect.try_emplace(Id);
  return New ? Entry->second = Graph.addNodes() : Entry->second;
}

void FunctionFlow::noteDefinition(const Constraint &Statement) {
  Variable &Defined = Variables[Statement.Value];
  bool IsFirst = !std::exchange(Defined.IsDefined, true);
  // A variable with two definitions keeps no address to itself.
  auto ForgetGlobal = [&] {
    use(Statement.Value);
    Defined.Global = SymbolId::None;
  };
  ForgetGlobal();
  Defined.IsLocal = IsFirst && Statement.Op == Constraint::Stack;
  const Path &At = Statement.At;
  // Unbounded steps of less than a word may set or clear a tag.
  uint32_t Steps = At.Offset | At.Stride;
  Defined.IsMoved = IsFirst && Statement.Op == Constraint::Move && Steps &&
                    (!At.Unbounded || Steps % Input.PointerSize == 0);
  if (Statement.Op == Constraint::Stack)
    Defined.LocalType = Statement.Record;
  if (Statement.Op == Constraint::Load && At.Member != MemberId::None)
    Defined.LoadedFrom = At.Base;
  if (Statement.Op == Constraint::Address &&
      Input.Symbols[Statement.Symbol].Form == Symbol::Variable) {
    Defined.Global = Statement.Symbol;
    Defined.Offset = At.Offset;
    if (!IsFirst)
      ForgetGlobal();
  }
}

void FunctionFlow::add(const Fragment &Code) {
  NodeId First = Graph.addNodes(Code.NumVars);
  for (uint32_t Index = 0; Index != Code.NumVars; ++Index)
    Variables.add({NodeId(raw(First) + Index)});
  for (const Constraint &Statement : Code.Statements)
    if (!is_contained(
            {Constraint::Store, Constraint::SetVTable, Constraint::Escape},
            Statement.Op))
      noteDefinition(Statement);
  addStatements(Code);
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
    return addMove(Value, At);
  case Constraint::Load:
    // A copy of a record that may be a pun reads each word in both ways.
    if (At.Member == MemberId::None &&
        Variables[Statement.Value].LoadedFrom == At.Base && !At.Stride &&
        At.Use == Path::Typed)
      return;
    return load(Value, cellAt(At));
  case Constraint::Store:
  case Constraint::SetVTable:
    return addStore(At, Statement.Value);
  case Constraint::Unknown:
    return load(Value, NodeId::None);
  case Constraint::Escape:
    return store(NodeId::None, use(Statement.Value));
  }
}

std::unique_ptr<Flow> pta::makeFunctionFlow(const Program &Input, bool Logs) {
  return std::make_unique<FunctionFlow>(Input, Logs);
}
