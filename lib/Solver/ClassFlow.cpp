//===- ClassFlow.cpp - Which classes each function can meet ---------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The half of `xta` that is for virtual calls (Tip and Palsberg 2000): one set
/// of classes for each function and each field. A function has the classes that
/// it makes, that its callers have, and that it reads or gets as a result.
///
/// Unlike Java, C++ can construct an object in memory that others already point
/// to, or copy its bytes there. Such a class is known everywhere.
/// What is stored without a name may be in any field.
//===----------------------------------------------------------------------===//

#include "FieldFlow.h"

using namespace llvm;
using namespace pta;

namespace {

class ClassFlow final : public FieldFlow {
public:
  ClassFlow(const Program &Input, bool Logs)
      : FieldFlow(Input, Logs), Everywhere(Graph.addNodes()) {}

  void add(const Fragment &Code) override;
  void add(const Constraint &Statement) override;
  void install(VarId Object, const Step &Construction, bool Passing) override {
    const Variable &This = Variables[Object];
    NodeId Holder = Passing || This.Memory == New ? This.Owner : Everywhere;
    because(Construction, Holder);
    put(Holder, Construction.Subject);
  }
  uint64_t progress(const Call &Site) override {
    return Site.hasReceiver()
               ? progressOf(nodeOf(Site.Pointer)) + progressOf(Everywhere)
               : 0;
  }
  bool admits(const Call &Site, const Target &Candidate) override {
    return Candidate.VTable == SymbolId::None ||
           mayHold(Everywhere, Candidate.VTable) ||
           mayHold(nodeOf(Site.Pointer), Candidate.VTable);
  }
  std::vector<Step> explain(const Call &Site, const Target &Candidate) override;

private:
  /// What a variable points to.
  enum Origin : uint8_t { Undefined, New, Other };
  struct Variable {
    NodeId Owner;
    Origin Memory = Undefined;
  };

  NodeId nodeOf(VarId Id) const override {
    return Id == VarId::None ? Everywhere : Variables[Id].Owner;
  }

  const NodeId Everywhere;
  Table<VarId, Variable> Variables;
};

} // namespace

void ClassFlow::add(const Fragment &Code) {
  Variables.resize(Variables.size() + Code.NumVars, {Graph.addNodes()});
  // To say what a vtable holds makes no object of its class.
  if (Code.Owner != SymbolId::None &&
      Input.Symbols[Code.Owner].is(Symbol::VTable))
    return;
  addStatements(Code);
}

void ClassFlow::add(const Constraint &Statement) {
  Variable &Value = Variables[Statement.Value];
  const Path &At = Statement.At;
  bool IsNew = false;
  switch (Statement.Op) {
  case Constraint::Address:
    if (Input.Symbols[Statement.Symbol].is(Symbol::VTable))
      put(Everywhere, Statement.Symbol);
    break;
  case Constraint::Stack:
  case Constraint::Heap:
    IsNew = true;
    break;
  case Constraint::Library:
    break;
  case Constraint::Move:
  case Constraint::Cast:
    Graph.link(nodeOf(At.Base), Value.Owner);
    if (At.Member != MemberId::None)
      expose(cellOf(At.Member));
    break;
  case Constraint::Load:
    load(Value.Owner, cellAt(At));
    break;
  case Constraint::Unknown:
    load(Value.Owner, NodeId::None);
    break;
  case Constraint::Store:
  case Constraint::SetVTable:
    if (At.Use == Path::Copied)
      Graph.link(Value.Owner, Everywhere);
    if (NodeId Cell = cellAt(At); Cell != NodeId::None)
      return store(Cell, Value.Owner);
    [[fallthrough]];
  case Constraint::Escape:
    return storeAnywhere(Value.Owner);
  }
  Value.Memory = IsNew && Value.Memory != Other ? New : Other;
}

std::vector<Step> ClassFlow::explain(const Call &Site,
                                     const Target &Candidate) {
  if (Candidate.VTable == SymbolId::None)
    return {};
  std::vector<Step> Steps = trace(nodeOf(Site.Pointer), Candidate.VTable);
  if (Steps.empty() && !(Steps = trace(Everywhere, Candidate.VTable)).empty())
    Steps.push_back({Step::Match});
  return Steps;
}

std::unique_ptr<Flow> pta::makeClassFlow(const Program &Input, bool Logs) {
  return std::make_unique<ClassFlow>(Input, Logs);
}
