//===- Instances.cpp - Which instance a call enters -----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Applies the context policy and the naming of the heap.
///
/// Contexts may use up a share of the budget, and one function may have only so
/// many. Past that, calls enter the instance of the empty context. That is as
/// sound as having no contexts, and the function's sites count as coarsened.
//===----------------------------------------------------------------------===//

#include "PointsToSolver.h"
#include "pta/Models/Models.h"

using namespace llvm;
using namespace pta;

PointsToSolver::InstanceId PointsToSolver::addInstance(Instance New) {
  New.First = Graph.addNodes(New.Code->NumVars);
  InstanceId Id = Instances.add(New);
  if (New.Function == New.Host)
    Result.Reached.set(raw(New.Function));
  schedule(Instantiate, Id);
  return Id;
}

PointsToSolver::InstanceId PointsToSolver::sharedInstance(SymbolId Function,
                                                          ContextId Context) {
  constexpr unsigned MaxContexts = 256, ShareOfBudget = 4;
  auto Add = [&] {
    return addInstance({.Function = Function,
                        .Host = Function,
                        .Code = &Input.body(Function),
                        .Allocator = Function,
                        .Context = Context,
                        .Path = Policy ? Names.of(Function) : Label::None});
  };
  SymbolState &State = Symbols[Function];
  if (Context != ContextId::Empty) {
    if (auto Known = InContext.find(pairKey(Function, Context));
        Known != InContext.end())
      return Known->second;
    if (State.NumContexts < MaxContexts && !Graph.isExhausted(ShareOfBudget)) {
      ++State.NumContexts;
      return InContext[pairKey(Function, Context)] = Add();
    }
    State.IsCrowded = true;
    Context = ContextId::Empty;
  }
  if (State.Shared == InstanceId::None)
    State.Shared = Add();
  return State.Shared;
}

Label PointsToSolver::labelOf(const Instance &Caller, const Call &Site) {
  return Policy ? Names.within(Caller.Path,
                               Caller.Code->Constraints.size() +
                                   (&Site - Caller.Code->Calls.data()))
                : Label::None;
}

/// The instance of a wrapper or a model that belongs to one call.
PointsToSolver::InstanceId
PointsToSolver::privateInstance(const Instance &Caller, const Call &Site,
                                SymbolId Callee, const Body &Code) {
  Label Made =
      NeedsTypes ? Names.typeOf(*Caller.Code, Site.Result) : Label::None;
  return addInstance(
      {.Function = Callee,
       .Host = Rules.hasBody(Callee) ? Callee : Caller.Host,
       .Code = &Code,
       .Allocator = Caller.Allocator,
       .CalledAt = Caller.CalledAt.Line ? Caller.CalledAt : Site.Where,
       .CloneDepth = uint8_t(Caller.CloneDepth + 1),
       .Context = Caller.Context,
       .Path = Policy ? Names.within(labelOf(Caller, Site), raw(Callee))
                      : Label::None,
       .Made = Caller.Made == Label::None ? Made : Caller.Made});
}

/// A call has the same answer in every context.
bool PointsToSolver::isCloned(const Instance &Caller, const Call &Site,
                              SymbolId Callee) {
  if (Caller.CloneDepth >= Wrappers::MaxDepth)
    return false;
  if (!Policy)
    return Clones.takeClone(Site, Callee);
  auto [Entry, New] =
      Cloned.try_emplace(pairKey(labelOf(Caller, Site), Callee));
  if (New)
    Entry->second = Clones.takeClone(Site, Callee);
  return Entry->second;
}

void PointsToSolver::enter(InstanceId Caller, const Call &Site, SymbolId Callee,
                           ArrayRef<NodeId> Passed) {
  Instance From = Instances[Caller];
  if (isCloned(From, Site, Callee))
    return bind(From, Site,
                privateInstance(From, Site, Callee, Input.body(Callee)),
                Passed);
  if (!Policy)
    return bind(From, Site, sharedInstance(Callee), Passed);
  if (Policy->followsReceivers() && Input.Symbols[Callee].Type.ReceiverSize &&
      Site.Form != Call::Resume && Site.ReceiverArgument < Passed.size() &&
      Passed[Site.ReceiverArgument] != NodeId::None) {
    MethodCalls.push_back(
        {Caller, &Site, Callee, {Passed.begin(), Passed.end()}});
    return watch(Passed[Site.ReceiverArgument], NewMethodReceivers,
                 MethodCalls.size() - 1);
  }
  bind(From, Site,
       sharedInstance(
           Callee, Policy->forCall(labelOf(From, Site), Callee, From.Context)),
       Passed);
}

/// A member is a receiver of its own, within the object that holds it.
ContextId PointsToSolver::contextOf(PlaceId This) {
  const Object &Whole = Heap.ownerOf(This);
  Receiver Found = Whole.Origin;
  if (Whole.Form == Object::Global || Whole.Form == Object::Constant)
    Found = {Names.of(Whole.Symbol), Whole.Record == RecordId::None
                                         ? Names.of(Whole.Symbol)
                                         : Names.of(Whole.Record)};
  if (Found.Site == Label::None)
    return ContextId::Empty;
  if (MemberId Field = Heap.fieldOf(This); Field != MemberId::None) {
    Found.Site = Names.within(Found.Site, raw(Field));
    if (RecordId Type = Input.Members[Field].Type; Type != RecordId::None)
      Found.Class = Names.of(Type);
  }
  return Policy->forReceiver(Found);
}

void PointsToSolver::noticeMethodReceivers(uint32_t Index, SetId Added) {
  MethodCall Method = MethodCalls[Index];
  NodeId Receivers = Method.Passed[Method.Site->ReceiverArgument];
  MethodCalls[Index].IsBound = true;
  Sets.forEach(Added, [&](uint32_t This) {
    InstanceId Callee = sharedInstance(Method.Callee, contextOf(PlaceId(This)));
    auto [Entry, New] = BoundMethods.try_emplace(pairKey(Index, Callee));
    if (New) {
      Entry->second = Method.Passed[Method.Site->ReceiverArgument] =
          Graph.addNodes();
      bind(Instance(Instances[Method.Caller]), *Method.Site, Callee,
           Method.Passed);
    }
    Graph.pass(Receivers, Entry->second, Sets.singleton(This));
  });
}

/// A method also runs if its receiver is null or holds nothing worth following.
bool PointsToSolver::callWithoutReceivers() {
  bool Any = false;
  for (; NumMethodsChecked != MethodCalls.size(); ++NumMethodsChecked) {
    const MethodCall &Method = MethodCalls[NumMethodsChecked];
    if (Method.IsBound)
      continue;
    Instance From = Instances[Method.Caller];
    SmallVector<NodeId, 4> Passed = Method.Passed;
    Passed[Method.Site->ReceiverArgument] = NodeId::None;
    bind(From, *Method.Site, sharedInstance(Method.Callee, From.Context),
         Passed);
    Any = true;
  }
  return Any;
}

PlaceId PointsToSolver::allocate(const Instance &In, Object New, Label Site,
                                 Label Type) {
  bool ByType = Naming == HeapNaming::ByType && New.Form == Object::Heap &&
                Type != Label::None;
  if (ByType)
    Site = Names.within(Type, New.Size | 1U << 31);
  if (Policy)
    New.Origin = {Site, Type == Label::None ? Site : Type,
                  Policy->forHeap(In.Context)};
  // A local variable belongs to its instance.
  if (New.Form == Object::Stack || Site == Label::None)
    return Heap.addObject(New);
  auto [Entry, IsNew] =
      HeapObjects.try_emplace(pairKey(Site, New.Origin.MadeIn));
  return IsNew ? Entry->second = Heap.addObject(New) : Entry->second;
}

PlaceId PointsToSolver::allocate(const Instance &In,
                                 const Constraint &Statement) {
  bool OnStack = Statement.Op == Constraint::Stack;
  Label Type = !OnStack     ? In.Made
               : NeedsTypes ? Names.typeOf(*In.Code, Statement.Value)
                            : Label::None;
  if (Type == Label::None && NeedsTypes && Statement.Record != RecordId::None)
    Type = Names.of(Statement.Record);
  return allocate(
      In,
      {OnStack ? Object::Stack : Object::Heap, In.Allocator, Statement.Record,
       Statement.Size, In.CalledAt.Line ? In.CalledAt : Statement.Where},
      Policy ? Names.within(In.Path, &Statement - In.Code->Constraints.data())
             : Label::None,
      Type);
}

void PointsToSolver::findLosses() {
  Losses->Mixes = Losses->Matters = BitVector(Input.Symbols.size());
  for (const Binding &Each : Bindings)
    if (SetId Passed = Graph.setOf(Each.Argument);
        Passed != SetId::Empty && Passed != Graph.setOf(Each.Parameter))
      Losses->Mixes.set(raw(Each.Callee));
  std::vector<NodeId> Sinks;
  for (const CallUse &Use : Uses)
    if (Result.Sites[Use.Reported].Targets.size() > 1 &&
        Use.Site->Pointer != VarId::None)
      Sinks.push_back(Instances[Use.Caller].node(Use.Site->Pointer));
  BitVector Sources = Graph.sourcesOf(std::move(Sinks));
  for (const Instance &In : Instances)
    if (Sources.find_first_in(raw(In.First),
                              raw(In.First) + In.Code->NumVars) >= 0)
      Losses->Matters.set(raw(In.Function));
}
