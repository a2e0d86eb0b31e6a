//===- PointsToInquiry.cpp - Reasons and sets, when they are asked for ----===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "PointsToSolver.h"
#include <map>

using namespace llvm;
using namespace pta;

void PointsToSolver::because(const Instance &In, Step What, NodeId Anchor) {
  if (!Graph.Log)
    return;
  // A model has no source, and its symbols are hidden variables.
  if (In.Function != In.Host) {
    What.Where = In.CalledAt;
    if (What.Form == Step::TakeAddress)
      What.Subject = SymbolId::None;
  }
  Graph.Log->because(What, Anchor);
}

void PointsToSolver::addTarget(SiteId From, const Target &To, Witness Reason) {
  if (Result.addTarget(From, To) && Graph.Log &&
      Questions->AsksWhy(Result.Sites[From].Caller, To.Callee))
    Witnesses.emplace_back(From, To.Callee, Reason);
}

std::vector<Step> PointsToSolver::trace(NodeId Holder, PlaceId Element) {
  // Arithmetic keeps the object, and a step in what is unknown stays unknown.
  return Graph.Log->trace(
      Graph, Holder, raw(Element), [&](uint32_t Earlier, uint32_t Later) {
        return &Heap.ownerOf(PlaceId(Earlier)) ==
                   &Heap.ownerOf(PlaceId(Later)) ||
               (isUnknown(PlaceId(Earlier)) && isUnknown(PlaceId(Later)));
      });
}

std::vector<Step> PointsToSolver::derive(const Witness &Reason) {
  std::vector<Step> Steps = trace(Reason.Holder, Reason.Element);
  if (Reason.VTable != PlaceId::None && !Steps.empty())
    if (std::vector<Step> Installed =
            trace(Heap.contentsOf(only(Reason.Element)), Reason.VTable);
        !Installed.empty())
      Steps.insert(Steps.begin() + 1, Installed.front());
  if (Reason.Arrival != NodeId::None)
    append_range(Steps,
                 trace(Reason.Arrival,
                       PlaceId(Sets.front(Graph.setOf(Reason.Arrival)))));
  return Steps;
}

Referent PointsToSolver::referentAt(PlaceId Id) const {
  const Object &Whole = Heap.ownerOf(Id);
  Referent::Kind Form =
      isUnknown(Id)                    ? Referent::Unknown
      : Whole.Form == Object::Function ? Referent::Function
      : Whole.Form == Object::Stack    ? Referent::Local
      : Whole.Form == Object::Heap     ? Referent::Heap
      : Whole.Symbol == SymbolId::None || Whole.Symbol == Program::External
          ? Referent::Library
          : Referent::Global;
  return {Form, Whole.Symbol, Whole.Where, Heap.fieldOf(Id)};
}

std::vector<PointerValue> PointsToSolver::findPointers() {
  std::map<std::tuple<SymbolId, uint32_t, uint32_t, PointerValue::Role,
                      uint32_t, SymbolId>,
           std::pair<PointerValue, SetId>>
      Found;
  for (const Instance &In : Instances) {
    if (In.Function != In.Host)
      continue;
    auto Note = [&](VarId Id, PointerValue::Role Use, Position Where,
                    uint32_t Index = 0, SymbolId Called = SymbolId::None) {
      if (Id == VarId::None)
        return;
      SetId &Set =
          Found
              .try_emplace(
                  {In.Function, Where.Line, Where.Column, Use, Index, Called},
                  PointerValue{Use, In.Function, Where, Index, Called},
                  SetId::Empty)
              .first->second.second;
      Set = Sets.unite(Set, Graph.setOf(In.node(Id)));
    };
    for (const Constraint &Statement : In.Code->Constraints) {
      if (!Questions->AsksForPointersAt(Statement.Where))
        continue;
      Step::Kind Form = Step::of(Statement, In.Function).Form;
      if (Form == Step::Assign)
        Note(Statement.Value, PointerValue::Assigned, Statement.Where);
      if (Form == Step::Load || Form == Step::Store)
        Note(Statement.Value,
             Form == Step::Load ? PointerValue::Loaded : PointerValue::Stored,
             Statement.Where);
      if (Form == Step::Load || Form == Step::Store || Form == Step::Offset)
        Note(Statement.At.Base, PointerValue::Address, Statement.Where);
    }
    for (const Call &Site : In.Code->Calls) {
      if (!Questions->AsksForPointersAt(Site.Where))
        continue;
      Note(Site.Pointer,
           Site.hasReceiver() ? PointerValue::Receiver : PointerValue::Callee,
           Site.Where);
      for (auto [Index, Passed] : enumerate(In.Code->argumentsOf(Site)))
        if (!Site.hasReceiver() || Index != Site.ReceiverArgument)
          Note(Passed.Value, PointerValue::Argument, Site.Where, Index,
               Site.Callee);
      Note(Site.Result, PointerValue::Result, Site.Where, 0, Site.Callee);
    }
  }

  std::vector<PointerValue> Values;
  for (auto &[Value, Set] : make_second_range(Found)) {
    // The facts also follow numbers that are wide enough to be pointers.
    if (Set == SetId::Empty && Value.Use != PointerValue::Callee &&
        Value.Use != PointerValue::Receiver &&
        Value.Use != PointerValue::Address)
      continue;
    Sets.forEach(Set, [&, &Value = Value](uint32_t Element) {
      Value.Referents.push_back(referentAt(PlaceId(Element)));
    });
    auto Key = [](const Referent &To) {
      return std::tuple(To.Form, To.Where.File, To.Where.Line, To.Where.Column,
                        To.Symbol, To.Field);
    };
    std::ranges::sort(Value.Referents, {}, Key);
    Value.Referents.erase(std::ranges::unique(Value.Referents, {}, Key).begin(),
                          Value.Referents.end());
    Values.push_back(std::move(Value));
  }
  return Values;
}

void PointsToSolver::answerQuestions() {
  Questions->Derivations.clear();
  for (const auto &[From, Callee, Reason] : Witnesses)
    Questions->Derivations.push_back({Result.Sites[From].Caller,
                                      Result.Sites[From].Index, Callee,
                                      derive(Reason)});
  if (Questions->AsksForPointersAt)
    Questions->Pointers = findPointers();
}
