//===- PointsToCalls.cpp - Rules for calls --------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "PointsToSolver.h"
#include "pta/Models/Models.h"

using namespace llvm;
using namespace pta;

bool PointsToSolver::isAllowed(SiteId From, SymbolId Callee) const {
  return !Within || Within->hasEdge(Result.Sites[From].Caller,
                                    Result.Sites[From].Index, Callee);
}

void PointsToSolver::addCall(InstanceId Caller, const Call &Site) {
  Instance In = Instances[Caller];
  bool Named = Site.Form == Call::Direct;
  if (Named && Input.Symbols[Site.Callee].Form == Symbol::Function)
    return call(Caller, Site, Site.Callee, argumentsOf(In, Site));
  UseId Id = Uses.add(
      {Caller, &Site,
       In.Function == In.Host
           ? Result.site(In.Host, &Site - In.Code->Calls.data(), Site.Where)
           : Result.site(In.Function, 0, {})});
  if (Site.Form == Call::Assembly)
    return callUnknown(Id, OpenReason::InlineAssembly);
  if (Site.hasReceiver()) {
    watch(In.node(Site.NonVirtual), NewCallees, Id);
    Uses[Id].Tables = Graph.addNodes();
    watch(In.node(Site.Pointer), NewReceivers, Id);
    return watch(Uses[Id].Tables, NewTables, Id);
  }
  if (Site.Self != VarId::None && addSelfCall(Id))
    return;
  NodeId Pointer = Named ? Graph.addNodes() : In.node(Site.Pointer);
  if (Named) {
    because(In, {}, NodeId::None);
    addAddress(Pointer, Site.Callee, 0, In.Host, Site.Where);
  }
  watch(Pointer, NewCallees, Id);
}

SmallVector<NodeId, 8> PointsToSolver::argumentsOf(const Instance &Caller,
                                                   const Call &Site) {
  SmallVector<NodeId, 8> Passed;
  for (const Argument &Each : Caller.Code->argumentsOf(Site))
    Passed.push_back(Caller.node(Each.Value));
  return Passed;
}

void PointsToSolver::call(InstanceId Caller, const Call &Site, SymbolId Callee,
                          ArrayRef<NodeId> Passed) {
  Instance From = Instances[Caller];
  if (Rules.hasBody(Callee)) {
    Graph.link(runningIn(From.Host), runningIn(Callee));
    return enter(Caller, Site, Callee, Passed);
  }
  const Model *Known = Rules.modelOf(Callee);
  if (!Known || From.CloneDepth >= 2 * Wrappers::MaxDepth) {
    Result.Unseen.set(raw(Callee));
    return callUnseen(From, Site);
  }
  if (Rules.findsAnyExport(Site, Callee) && !std::exchange(HasLookedUp, true))
    escapeSymbols(Symbol::Exported);
  const Body &Effects =
      Known->bodyFor(From.Code->argumentsOf(Site), Input.PointerSize);
  bind(From, Site, privateInstance(From, Site, Callee, Effects), Passed);
}

void PointsToSolver::bind(const Instance &Caller, const Call &Site,
                          InstanceId Entered, ArrayRef<NodeId> Arguments) {
  if (Site.Form == Call::Resume)
    return;
  Instance Callee = Instances[Entered];
  Rules.forEachBinding(
      Site, Callee.Function, *Callee.Code,
      [&](size_t Index, VarId To, bool Contents) {
        because(Caller,
                {Step::Pass, Caller.Function, Site.Where, Callee.Function},
                Callee.node(To));
        if (Contents)
          Heap.access(Memory::Load, Callee.node(To), Arguments[Index],
                      {.Stride = Input.PointerSize, .Use = Path::Punned});
        else
          Graph.link(Arguments[Index], Callee.node(To));
        if (Losses && !Callee.CloneDepth && Arguments[Index] != NodeId::None &&
            To != VarId::None)
          Bindings.push_back(
              {Callee.Function, Arguments[Index], Callee.node(To)});
      });

  bool IsModel = Callee.Function != Callee.Host;
  NodeId Returned = Caller.node(Site.Result);
  const Model *Known = IsModel || Returned == NodeId::None
                           ? nullptr
                           : Rules.modelOf(Callee.Function);
  bool Allocates = Known && Known->MarksAllocator;
  because(Caller,
          {Allocates ? Step::Allocate : Step::Return, Caller.Function,
           Site.Where, Callee.Function},
          Returned);
  if (Allocates)
    Graph.add(Returned,
              only(allocate(Caller,
                            {.Form = Object::Heap,
                             .Symbol = Caller.Allocator,
                             .Where = Site.Where},
                            labelOf(Caller, Site),
                            NeedsTypes ? Names.typeOf(*Caller.Code, Site.Result)
                                       : Label::None)));
  else
    Graph.link(Callee.node(Callee.Code->Result), Returned);
  if (Rules.completesObject(Site, Callee.Function))
    installVTables(Callee, Arguments.front(),
                   {Step::Construct, Caller.Function, Site.Where}, false);
}

void PointsToSolver::callUnseen(const Instance &Caller, const Call &Site) {
  Graph.link(runningIn(Caller.Host), runningIn(Program::External));
  because(Caller, {Step::Escape, Caller.Function, Site.Where, Site.Callee},
          Heap.Escaped);
  for (const Argument &Passed : Caller.Code->argumentsOf(Site))
    Graph.link(Caller.node(Passed.Value), Heap.Escaped);
  because(Caller, {Step::Arrive, Caller.Function, Site.Where, Site.Callee},
          Heap.FromOutside);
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

void PointsToSolver::noticeUnknown(UseId Id, SetId Pointees) {
  if (Pointees == SetId::Empty || !isUnknown(PlaceId(Sets.front(Pointees))))
    return;
  Uses[Id].Arrival = watched();
  callUnknown(Id, Sets.contains(Pointees, raw(PlaceId::LookedUp))
                      ? OpenReason::SymbolLookup
                      : OpenReason::UnseenPointer);
}

Target PointsToSolver::takenAddress(SymbolId Function) const {
  return {Function, SymbolId::None, Symbols[Function].TakenBy,
          Symbols[Function].TakenAt};
}

/// Adds the edges to what a call's pointer holds, and reports the functions.
void PointsToSolver::forEachCallee(UseId Id, SetId Pointees,
                                   function_ref<void(SymbolId)> Report) {
  CallUse Use = Uses[Id];
  NodeId Holder = watched();
  noticeUnknown(Id, Pointees);
  Sets.forEach(Heap.functionsIn(Pointees), [&](uint32_t Element) {
    SymbolId Callee = Heap.objectAt(PlaceId(Element)).Symbol;
    if (!Rules.isCompatible(*Use.Site, Callee) ||
        !isAllowed(Use.Reported, Callee))
      return;
    addTarget(Use.Reported, takenAddress(Callee), {Holder, PlaceId(Element)});
    Report(Callee);
  });
}

void PointsToSolver::noticeCallees(UseId Id, SetId Added) {
  CallUse Use = Uses[Id];
  forEachCallee(Id, Added, [&](SymbolId Callee) {
    call(Use.Caller, *Use.Site, Callee,
         argumentsOf(Instances[Use.Caller], *Use.Site));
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
  bool IsNarrow = Sets.size(Graph.setOf(Instances[Uses[Id].Caller].node(
                      Uses[Id].Site->Pointer))) <= Memory::MaxNarrow;
  Sets.forEach(Sets.subtract(Added, KnownReceivers), [&](uint32_t Receiver) {
    watch(Heap.contentsOf(Sets.singleton(Receiver)), NewContents, Receiver);
    if (IsNarrow)
      Heap.openMembersOf(PlaceId(Receiver));
  });
  KnownReceivers = Sets.unite(KnownReceivers, Added);
}

void PointsToSolver::noticeTables(UseId Id, SetId Added) {
  CallUse Use = Uses[Id];
  noticeUnknown(Id, Added);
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
  const Instance &In = Instances[Use.Caller];
  because(In, {Step::Load, In.Function, Use.Site->Where}, Uses[Id].Callees);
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
  SymbolId Class = Heap.objectAt(VTable).Symbol;
  // Arithmetic that has lost the offset leads back to where it started from.
  // Only optimised code may leave out an address point that other code
  // installs.
  SmallVector<int32_t, 2> Points{At.Offset};
  if (At.Stride)
    Points = Input.HasOptimizedCode ? SmallVector<int32_t, 2>{0}
                                    : AddressPoints.lookup(Class);
  // A vtable that is known by name may be used from any address point.
  for (int32_t Point : Points)
    Rules.forEachOverrider(Site, Class,
                           Point ? std::optional(Point) : std::nullopt, Report);
}

void PointsToSolver::dispatch(UseId Id, PlaceId VTable) {
  CallUse Use = Uses[Id];
  SymbolId Class = Heap.objectAt(VTable).Symbol;
  if (!Rules.hasBody(Class)) {
    if (!Rules.isRuntimeClass(Class))
      return callUnknown(Id, OpenReason::LibraryClass);
    // What the runtime's own classes call back is part of its models.
    Instance Caller = Instances[Use.Caller];
    bool Plausible =
        Use.Site->Form == Call::Table
            ? Use.Site->Type.ReceiverSize ||
                  Input.Symbols[Caller.Function].is(Symbol::Optimized)
            : true;
    if (Caller.Function != Caller.Host || !Plausible ||
        !Rules.mayHaveUnseenClass(*Use.Site))
      return;
    Result.open(Use.Reported, OpenReason::LibraryClass);
    return Graph.add(Caller.node(Use.Site->Result), only(libraryObject()));
  }
  forEachOverrider(*Use.Site, VTable, [&](SymbolId Callee) {
    if (!isAllowed(Use.Reported, Callee))
      return;
    auto [Entry, New] = Bound.try_emplace(pairKey(Id, Callee));
    if (New) {
      SmallVector<NodeId, 8> Passed =
          argumentsOf(Instances[Use.Caller], *Use.Site);
      Entry->second = Passed[Use.Site->ReceiverArgument] = Graph.addNodes();
      call(Use.Caller, *Use.Site, Callee, Passed);
    }
    Dispatches.push_back({Instances[Use.Caller].node(Use.Site->Pointer),
                          holdersOf(VTable),
                          Entry->second,
                          Use.Reported,
                          {Callee, Class},
                          VTable});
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
  Graph.pass(Route.Receivers, Route.This, Receivers);
  if (std::exchange(Route.HasEdge, true))
    return;
  const Object &Sample = Heap.ownerOf(PlaceId(Sets.front(Receivers)));
  Route.Evidence.Origin = Sample.Symbol;
  Route.Evidence.OriginAt = Sample.Where;
  addTarget(Route.Reported, Route.Evidence,
            {Route.Receivers, PlaceId(Sets.front(Receivers)), Route.VTable});
}
