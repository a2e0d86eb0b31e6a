//===- PointsToCalls.cpp - Rules for calls --------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "PointsToSolver.h"
#include "pta/Models/Models.h"

using namespace llvm;
using namespace pta;

void PointsToSolver::addCall(InstanceId Caller, const Call &Site) {
  Instance In = Instances[Caller];
  bool Named = Site.Form == Call::Direct;
  if (Named && Input.Symbols[Site.Callee].Form == Symbol::Function) {
    call(Caller, Site, Site.Callee);
    return;
  }
  UseId Id =
      Uses.add({Caller, &Site,
                Result.site(In.Function, &Site - In.Code->Calls.data(),
                            In.Function == In.Host ? Site.Where : Position())});
  if (Site.Form == Call::Assembly)
    return callUnknown(Id, OpenReason::InlineAssembly);
  if (CallRules::isVirtual(Site)) {
    Uses[Id].Tables = Graph.addNodes();
    watch(In.node(Site.Pointer), NewReceivers, Id);
    return watch(Uses[Id].Tables, NewTables, Id);
  }
  NodeId Pointer = Named ? Graph.addNodes() : In.node(Site.Pointer);
  if (Named)
    addAddress(Pointer, Site.Callee, 0, In.Host, Site.Where);
  watch(Pointer, NewCallees, Id);
}

PointsToSolver::InstanceId PointsToSolver::call(InstanceId Caller,
                                                const Call &Site,
                                                SymbolId Callee,
                                                bool PassReceiver) {
  Instance From = Instances[Caller];
  Position Where = From.CalledAt.Line ? From.CalledAt : Site.Where;
  InstanceId Id = InstanceId::None;
  if (Rules.hasBody(Callee)) {
    Graph.link(runningIn(From.Host), runningIn(Callee));
    bool Clone = Site.Result != VarId::None &&
                 From.CloneDepth < Wrappers::MaxDepth &&
                 Clones.isWrapper(Callee);
    Id = Clone
             ? addInstance({Callee, Callee, &Input.body(Callee), From.Allocator,
                            Where, uint8_t(From.CloneDepth + 1)})
             : sharedInstance(Callee);
  } else if (const Model *Known = Rules.modelOf(Callee);
             Known && From.CloneDepth < 2 * Wrappers::MaxDepth) {
    Id = modelInstance(Callee, *Known, From.Code->argumentsOf(Site), From,
                       Where);
  } else {
    Result.Unseen.set(raw(Callee));
    callUnseen(From, Site);
    return InstanceId::None;
  }
  if (Site.Form != Call::Resume)
    bind(From, Site, Instance(Instances[Id]), PassReceiver);
  return Id;
}

/// Arguments meet parameters as the ABI has it: in order within each class.
void PointsToSolver::bind(const Instance &Caller, const Call &Site,
                          const Instance &Callee, bool PassReceiver) {
  ArrayRef<Argument> Arguments = Caller.Code->argumentsOf(Site);
  ArrayRef<VarId> Parameters = Callee.Code->Parameters;
  bool IsModel = Callee.Function != Callee.Host;
  Signature Taken = IsModel ? Signature{.Integers = uint16_t(Parameters.size())}
                            : Input.Symbols[Callee.Function].Type;
  NodeId Rest = Callee.node(Callee.Code->VarArgs);
  size_t FirstArgument = 0, FirstParameter = 0;
  for (auto Class :
       {&Signature::Integers, &Signature::Floats, &Signature::InMemory}) {
    for (size_t I = 0; I != Site.Type.*Class; ++I) {
      NodeId Passed = Caller.node(Arguments[FirstArgument + I].Value);
      if (!PassReceiver && FirstArgument + I == Site.ReceiverArgument)
        continue;
      if (I < Taken.*Class && FirstParameter + I < Parameters.size())
        Graph.link(Passed, Callee.node(Parameters[FirstParameter + I]));
      else if (Class == &Signature::InMemory)
        Heap.access(Memory::Load, Rest, Passed, {.Stride = Input.PointerSize});
      else
        Graph.link(Passed, Rest);
    }
    FirstArgument += Site.Type.*Class;
    FirstParameter += Taken.*Class;
  }

  NodeId Returned = Caller.node(Site.Result);
  const Model *Known = IsModel || Returned == NodeId::None
                           ? nullptr
                           : Rules.modelOf(Callee.Function);
  if (Known && Known->MarksAllocator)
    Graph.add(Returned, only(Heap.addObject({.Form = Object::Heap,
                                             .Symbol = Caller.Allocator,
                                             .Where = Site.Where})));
  else
    Graph.link(Callee.node(Callee.Code->Result), Returned);
  if (!Site.ConstructsBase && !Arguments.empty() &&
      !Input.Symbols[Callee.Function].is(Symbol::Destructor))
    installVTables(Callee, Caller.node(Arguments.front().Value), false);
}

void PointsToSolver::callUnseen(const Instance &Caller, const Call &Site) {
  Graph.link(runningIn(Caller.Host), runningIn(Program::External));
  for (const Argument &Passed : Caller.Code->argumentsOf(Site))
    Graph.link(Caller.node(Passed.Value), Heap.Escaped);
  Graph.link(Heap.FromOutside, Caller.node(Site.Result));
}

void PointsToSolver::callUnknown(UseId Id, OpenReason Reason) {
  CallUse &Use = Uses[Id];
  bool MayBeUnseen =
      Use.Site->Form != Call::Virtual || Rules.mayHaveUnseenClass(*Use.Site);
  if (MayBeUnseen)
    Result.open(Use.Reported, Reason);
  else if (Reason == OpenReason::LibraryClass)
    return;
  Use.SeesUnknown |= Reason != OpenReason::LibraryClass;
  callUnseen(Instances[Use.Caller], *Use.Site);
}

static OpenReason reasonFor(PlaceId Unknown) {
  return Unknown == PlaceId::LookedUp ? OpenReason::SymbolLookup
                                      : OpenReason::UnseenPointer;
}

Target PointsToSolver::takenAddress(SymbolId Function) const {
  return {Function, SymbolId::None, Symbols[Function].TakenBy,
          Symbols[Function].TakenAt};
}

void PointsToSolver::noticeCallees(UseId Id, SetId Added) {
  CallUse Use = Uses[Id];
  Sets.forEach(Added, [&](uint32_t Element) {
    if (isUnknown(PlaceId(Element)))
      return callUnknown(Id, reasonFor(PlaceId(Element)));
    Object Callee = Heap.objectAt(PlaceId(Element));
    if (Callee.Form != Object::Function ||
        !Rules.isCompatible(*Use.Site, Callee.Symbol))
      return;
    Result.addTarget(Use.Reported, takenAddress(Callee.Symbol));
    call(Use.Caller, *Use.Site, Callee.Symbol);
  });
}

NodeId PointsToSolver::holdersOf(PlaceId VTable) {
  auto [Entry, New] = Holders.try_emplace(raw(VTable));
  if (New)
    Entry->second = Graph.addNodes();
  return Entry->second;
}

void PointsToSolver::noticeReceivers(UseId Id, SetId Added) {
  Graph.link(Heap.contentsOf(Added), Uses[Id].Tables);
  Sets.forEach(Sets.subtract(Added, KnownReceivers), [&](uint32_t Receiver) {
    watch(Heap.contentsOf(Sets.singleton(Receiver)), NewContents, Receiver);
  });
  KnownReceivers = Sets.unite(KnownReceivers, Added);
}

void PointsToSolver::noticeTables(UseId Id, SetId Added) {
  CallUse Use = Uses[Id];
  if (Added != SetId::Empty && isUnknown(PlaceId(Sets.front(Added))))
    callUnknown(Id, reasonFor(PlaceId(Sets.front(Added))));
  SetId VTables = Heap.vtablesIn(Added);
  SmallVector<uint32_t> Passing;
  Sets.forEach(VTables, [&](uint32_t Element) {
    if (Heap.objectAt(PlaceId(Element)).Form == Object::PassingVTable)
      Passing.push_back(Element);
    else
      dispatch(Id, PlaceId(Element));
  });
  if (!Passing.empty()) {
    if (!std::exchange(Uses[Id].WatchesConstruction, true))
      watch(runningIn(Instances[Use.Caller].Host), NewConstruction, Id);
    Uses[Id].Waiting = Sets.unite(Use.Waiting, Sets.make(Passing));
    noticeConstruction(Id);
  }

  SetId Others = Sets.subtract(Added, VTables);
  if (Use.Site->Form != Call::Table || Others == SetId::Empty)
    return;
  if (Use.Callees == NodeId::None) {
    Uses[Id].Callees = Graph.addNodes();
    watch(Uses[Id].Callees, NewCallees, Id);
  }
  Heap.load(Uses[Id].Callees, Others, Use.Site->Slot);
}

void PointsToSolver::noticeConstruction(UseId Id) {
  SetId Running = Graph.setOf(runningIn(Instances[Uses[Id].Caller].Host));
  SetId Ready = Sets.intersect(Uses[Id].Waiting, Running);
  Uses[Id].Waiting = Sets.subtract(Uses[Id].Waiting, Ready);
  Sets.forEach(Ready, [&](uint32_t VTable) { dispatch(Id, PlaceId(VTable)); });
}

void PointsToSolver::forEachOverrider(const Call &Site, PlaceId VTable,
                                      function_ref<void(SymbolId)> Report) {
  Offsets At = Heap.offsetsOf(VTable);
  Rules.forEachOverrider(Site, Heap.objectAt(VTable).Symbol,
                         At.Stride ? std::nullopt : std::optional(At.Offset),
                         Report);
}

void PointsToSolver::dispatch(UseId Id, PlaceId VTable) {
  CallUse Use = Uses[Id];
  SymbolId Class = Heap.objectAt(VTable).Symbol;
  if (!Rules.hasBody(Class))
    return callUnknown(Id, OpenReason::LibraryClass);
  forEachOverrider(*Use.Site, VTable, [&](SymbolId Callee) {
    auto [Entry, New] = Bound.try_emplace(pairKey(Id, Callee));
    if (New) {
      InstanceId Target = call(Use.Caller, *Use.Site, Callee, false);
      Entry->second = NodeId::None;
      if (Target != InstanceId::None) {
        const Instance &Method = Instances[Target];
        if (Use.Site->ReceiverArgument < Method.Code->Parameters.size())
          Entry->second =
              Method.node(Method.Code->Parameters[Use.Site->ReceiverArgument]);
      }
    }
    Dispatches.push_back({Instances[Use.Caller].node(Use.Site->Pointer),
                          holdersOf(VTable),
                          Entry->second,
                          Use.Reported,
                          {Callee, Class}});
    Result.Sites[Use.Reported].IsVirtual = true;
    watch(Dispatches.back().Receivers, NewHolders, Dispatches.size() - 1);
    watch(Dispatches.back().Holders, NewHolders, Dispatches.size() - 1);
  });
}

void PointsToSolver::passReceivers(uint32_t Index) {
  Dispatch &Route = Dispatches[Index];
  SetId Receivers =
      Sets.intersect(Graph.setOf(Route.Receivers), Graph.setOf(Route.Holders));
  if (Receivers == SetId::Empty)
    return;
  Graph.add(Route.This, Receivers);
  if (std::exchange(Route.HasEdge, true))
    return;
  const Object &Witness = Heap.ownerOf(PlaceId(Sets.front(Receivers)));
  Route.Evidence.Origin = Witness.Symbol;
  Route.Evidence.OriginAt = Witness.Where;
  Result.addTarget(Route.Reported, Route.Evidence);
}
