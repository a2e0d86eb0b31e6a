//===- PointsToSolver.cpp - Statements, globals and unseen code -----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "PointsToSolver.h"
#include "pta/Models/Models.h"

using namespace llvm;
using namespace pta;

PointsToSolver::PointsToSolver(const Program &Input, const ModelSet &Models,
                               const PointsToOptions &Options)
    : Input(Input), Policy(Options.Contexts), Within(Options.Within),
      Losses(Options.Losses), Questions(Options.Questions),
      Naming(Options.Heap), NeedsTypes(Naming == HeapNaming::ByType ||
                                       (Policy && Policy->followsReceivers())),
      Rules(Input, Models), Names(Input), Clones(Input, Rules),
      Graph(Options.Limit, wantsReasons(Questions)), Sets(Graph.Sets),
      Heap(Input, Graph, Options.ShareFields,
           [this](PlaceId Start) { schedule(Initialize, Start); }),
      Result(Input), Symbols(Input.Symbols.size()) {}

void PointsToSolver::notice(uint32_t Tag, SetId Added) {
  uint32_t Which = Tag >> EventBits;
  switch (Event(Tag & ((1 << EventBits) - 1))) {
  case Instantiate:
    return instantiate(InstanceId(Which));
  case Initialize:
    return initialize(PlaceId(Which));
  case NewCallees:
    return noticeCallees(UseId(Which), Added);
  case NewReceivers:
    return noticeReceivers(UseId(Which), Added);
  case NewTables:
    return noticeTables(UseId(Which), Added);
  case NewConstruction:
    return noticeConstruction(UseId(Which));
  case NewContents:
    return Sets.forEach(Heap.vtablesIn(Added), [&](uint32_t VTable) {
      Graph.add(holdersOf(PlaceId(VTable)), Sets.singleton(Which));
    });
  case NewHolders:
    return passReceivers(Which);
  case NewSelves:
    return noticeSelves(Which, Added);
  case NewOwnCallees:
    return noticeOwnCallees(Which, Added);
  case NewMethodReceivers:
    return noticeMethodReceivers(Which, Added);
  case NewEscapes:
    return noticeEscapes(Added);
  }
}

void PointsToSolver::instantiate(InstanceId Id) {
  Instance In = Instances[Id];
  for (const Constraint &Statement : In.Code->Constraints)
    addConstraint(In, Statement);
  addCopies(In);
  for (const Call &Site : In.Code->Calls)
    addCall(Id, Site);
  if (In.Function == In.Host && !In.Code->Parameters.empty())
    installVTables(
        In, In.node(In.Code->Parameters.front()),
        {Step::Construct, In.Function, Input.Symbols[In.Function].Where}, true);
}

/// Any object that the instance copies from is an origin of all it copies to.
void PointsToSolver::addCopies(const Instance &In) {
  NodeId Origins = NodeId::None;
  VarId LastSource = VarId::None, LastTarget = VarId::None;
  for (const Constraint &Statement : In.Code->Constraints) {
    bool Reads = Statement.Op == Constraint::Load;
    VarId Base = Statement.At.Base;
    if (Statement.At.Use != Path::Copied ||
        std::exchange(Reads ? LastSource : LastTarget, Base) == Base)
      continue;
    if (Origins == NodeId::None)
      Origins = Graph.addNodes();
    Heap.access(Reads ? Memory::ReadOrigins : Memory::WriteOrigins, Origins,
                In.node(Base), {});
  }
}

void PointsToSolver::addConstraint(const Instance &In,
                                   const Constraint &Statement) {
  NodeId Value = In.node(Statement.Value), Base = In.node(Statement.At.Base);
  bool InModel = In.Function != In.Host;
  because(In, Step::of(Statement, In.Function), Value);
  // A model knows the layout of what it accesses by offset alone.
  Path At = Statement.At;
  if (InModel && At.Use == Path::Typed && Statement.Op != Constraint::Move)
    At.Use = Path::Punned;
  At.Loose |= InModel && At.Offset == 0 && At.Stride == 1 &&
              Statement.Op == Constraint::Move &&
              Input.Symbols[In.Function].Name.starts_with("__cxa");
  switch (Statement.Op) {
  case Constraint::Address: {
    if (!InModel)
      return addAddress(Value, Statement.Symbol, Statement.At.Offset, In.Host,
                        Statement.Where);
    auto [Entry, New] = HiddenVariables.try_emplace(raw(Statement.Symbol));
    if (New)
      Entry->second =
          Heap.addObject({.Form = Object::Global, .Size = Input.PointerSize});
    return Graph.add(Value, only(Entry->second));
  }
  case Constraint::Stack:
  case Constraint::Heap:
    return Graph.add(Value, only(allocate(In, Statement)));
  case Constraint::Move:
    return Heap.access(Memory::Move, Value, Base, At);
  case Constraint::Load:
    return Heap.access(Memory::Load, Value, Base, At);
  case Constraint::Store:
    return Heap.access(Memory::Store, Value, Base, At);
  case Constraint::SetVTable:
    return Heap.access(Memory::SetVTable, Value, Base, At);
  case Constraint::Unknown:
    return Graph.add(Value,
                     only(InModel && Rules.modelOf(In.Function)->LooksUpSymbols
                              ? PlaceId::LookedUp
                              : PlaceId::Unknown));
  case Constraint::Cast:
    Casts.push_back({Value, Base, At.Stride != 0});
    Heap.access(Memory::Load, Graph.addNodes(), Base, {});
    return Graph.link(Base, Value);
  case Constraint::Library:
    return Graph.add(Value, only(libraryObject()));
  case Constraint::Escape:
    if (InModel)
      HandedOut.emplace_back(In.Function, Value);
    return Graph.link(Value, Heap.Escaped);
  }
}

/// A cast keeps the address if the object's class has only a chain of bases.
/// That is asked when all else is solved, because it depends on what is not
/// there.
bool PointsToSolver::moveCasts() {
  bool Changed = false;
  for (Cast &Each : Casts) {
    SmallVector<uint32_t> Moving;
    Sets.forEach(Sets.subtract(Graph.setOf(Each.Base), Each.Moved),
                 [&](uint32_t Object) {
                   NodeId Contents = Heap.contentsOf(Sets.singleton(Object));
                   if (Contents == NodeId::None)
                     return;
                   SetId Words = Graph.setOf(Contents),
                         VTables = Heap.vtablesIn(Words);
                   bool Moves = Sets.contains(Words, raw(PlaceId::Unknown)) ||
                                (VTables == SetId::Empty && Each.MayLackVTable);
                   Sets.forEach(VTables, [&](uint32_t VTable) {
                     Moves =
                         Moves || !Rules.hasOnlyPrimaryBases(
                                      Heap.objectAt(PlaceId(VTable)).Symbol);
                   });
                   if (Moves)
                     Moving.push_back(Object);
                 });
    if (Moving.empty())
      continue;
    NodeId From = Graph.addNodes();
    because({}, {}, NodeId::None);
    Graph.pass(Each.Base, From, Sets.make(Moving));
    Heap.access(Memory::Move, Each.Value, From, {.Stride = 1, .Loose = true});
    Each.Moved = Sets.unite(Each.Moved, Sets.make(Moving));
    Changed = true;
  }
  return Changed;
}

/// All the runtime's own objects are one, which points to itself and has a
/// vtable that PTA cannot see. Other unseen code could put its own objects
/// among them.
PlaceId PointsToSolver::libraryObject() {
  if (!Rules.onlyRuntimeIsUnseen())
    return PlaceId::Unknown;
  if (Library == PlaceId::None) {
    Library = Heap.addObject({.Form = Object::Library});
    Graph.add(Heap.initialValue(Library, std::nullopt),
              Sets.unite(only(Library), only(startOf(Program::External))));
  }
  return Library;
}

PlaceId PointsToSolver::startOf(SymbolId Id) {
  if (Symbols[Id].Start != PlaceId::None)
    return Symbols[Id].Start;
  const Symbol &Global = Input.Symbols[Id];
  Object::Kind Form = Global.is(Symbol::VTable) || Id == Program::External
                          ? Object::VTable
                      : Global.Form == Symbol::Function ? Object::Function
                      : Global.is(Symbol::Constant)     ? Object::Constant
                                                        : Object::Global;
  PlaceId Start =
      Heap.addObject({Form, Id, Global.Record, Global.Size, Global.Where});
  if (Form == Object::Global || Form == Object::Constant)
    schedule(Initialize, Start);
  return Symbols[Id].Start = Start;
}

void PointsToSolver::addAddress(NodeId To, SymbolId Id, int32_t Offset,
                                SymbolId TakenBy, Position Where) {
  const Symbol &Global = Input.Symbols[Id];
  auto LinkResult = [&](InstanceId Source) {
    Graph.link(Instances[Source].node(Instances[Source].Code->Result), To);
  };
  if (Global.Form == Symbol::IFunc && Rules.hasBody(Global.Target))
    return LinkResult(sharedInstance(Global.Target));
  if (Global.Form == Symbol::Section) {
    for (const Pointee &Entry : Input.body(Id).Pointees)
      addAddress(To, Entry.Target, 0, TakenBy, Where);
    return;
  }
  if (Global.Form != Symbol::Function && !Rules.hasBody(Id)) {
    if (const Model *Known = Rules.modelOf(Id)) {
      if (Symbols[Id].Shared == InstanceId::None)
        Symbols[Id].Shared =
            addInstance({.Function = Id,
                         .Host = Program::External,
                         .Code = &Known->bodyFor({}, Input.PointerSize),
                         .Allocator = Id,
                         .CloneDepth = 1,
                         .Path = Names.of(Id)});
      return LinkResult(Symbols[Id].Shared);
    }
    if (!Global.is(Symbol::VTable))
      return Graph.link(Heap.FromOutside, To);
  } else if (Global.is(Symbol::Constant) && Input.body(Id).Pointees.empty()) {
    return;
  }
  if (Symbols[Id].TakenBy == SymbolId::None) {
    Symbols[Id].TakenBy = TakenBy;
    Symbols[Id].TakenAt = Where;
  }
  Graph.add(To, only(placeIn(startOf(Id), Offset)));
}

PlaceId PointsToSolver::placeIn(PlaceId Start, int32_t Offset) {
  if (const Object &Whole = Heap.objectAt(Start); Whole.isVTable())
    if (auto &Points = AddressPoints[Whole.Symbol];
        !is_contained(Points, Offset))
      Points.push_back(Offset);
  return Heap.placeAt(Start, Offset);
}

void PointsToSolver::initialize(PlaceId Start) {
  SymbolId Variable = Heap.objectAt(Start).Symbol;
  if (!Rules.hasBody(Variable))
    return Graph.link(Rules.isRuntimeClass(Variable) ? NodeId::None
                                                     : Heap.FromOutside,
                      Heap.initialValue(Start, std::nullopt));
  for (const Pointee &Word : Input.body(Variable).Pointees) {
    NodeId Cell = Heap.initialValue(Start, Word.Offset);
    because({},
            {Step::TakeAddress, Variable, Input.Symbols[Variable].Where,
             Word.Target},
            Cell);
    addAddress(Cell, Word.Target, Word.Addend, Variable, {});
  }
}

void PointsToSolver::installVTables(const Instance &Structor, NodeId This,
                                    Step Cause, bool Passing) {
  for (const Pointee &Installed : Structor.Code->Pointees) {
    SymbolId VTable = Installed.Target == SymbolId::None ? Program::External
                                                         : Installed.Target;
    PlaceId Start = startOf(VTable);
    if (Passing) {
      if (Symbols[VTable].Passing == PlaceId::None)
        Symbols[VTable].Passing =
            Heap.addObject({Object::PassingVTable, VTable});
      Start = Symbols[VTable].Passing;
    }
    SetId Point = only(placeIn(Start, Installed.Addend));
    if (Passing)
      Graph.add(runningIn(Structor.Host), Point);
    NodeId Value = Graph.addNodes();
    Cause.Subject = VTable;
    because({}, Cause, Value);
    Graph.add(Value, Point);
    Heap.access(Memory::SetVTable, Value, This,
                {.Offset = int32_t(Installed.Offset)});
  }
}

NodeId PointsToSolver::runningIn(SymbolId Function) {
  if (Symbols[Function].Running == NodeId::None)
    Symbols[Function].Running = Graph.addNodes();
  return Symbols[Function].Running;
}

void PointsToSolver::escapeSymbol(SymbolId Id) {
  because({}, {Step::TakeAddress, Program::External, {}, Id}, Heap.Escaped);
  addAddress(Heap.Escaped, Id, 0, SymbolId::None, {});
}

void PointsToSolver::escapeSymbols(Symbol::Flag Which) {
  for (SymbolId Id : Input.Symbols.ids())
    if (Input.Symbols[Id].is(Which) && Rules.hasBody(Id))
      escapeSymbol(Id);
}

void PointsToSolver::callFromOutside(SymbolId Function) {
  Instance Callee = Instances[sharedInstance(Function)];
  Graph.link(runningIn(Program::External), runningIn(Function));
  Position Where = Input.Symbols[Function].Where;
  because(Callee, {Step::Arrive, Function, Where}, Heap.FromOutside);
  for (VarId Parameter : Callee.Code->Parameters)
    Graph.link(Heap.FromOutside, Callee.node(Parameter));
  Graph.link(Heap.FromOutside, Callee.node(Callee.Code->VarArgs));
  because(Callee, {Step::Escape, Function, Where}, Heap.Escaped);
  Graph.link(Callee.node(Callee.Code->Result), Heap.Escaped);
}

void PointsToSolver::noticeEscapes(SetId Added) {
  Sets.forEach(Added, [&](uint32_t Element) {
    Object Exposed = Heap.objectAt(PlaceId(Element));
    if (Exposed.Form != Object::Function || !Rules.hasBody(Exposed.Symbol) ||
        !isAllowed(Resolution::FromUnseenCode, Exposed.Symbol))
      return;
    addTarget(Resolution::FromUnseenCode, takenAddress(Exposed.Symbol),
              {Heap.Escaped, PlaceId(Element)});
    callFromOutside(Exposed.Symbol);
  });
}

/// Unknown stands for all that has escaped. Those functions already get Unknown
/// as their arguments and let their results escape, so only edges are missing.
void PointsToSolver::addEscapedTargets() {
  std::vector<Target> Functions =
      Result.Sites[Resolution::FromUnseenCode].Targets;
  SetId VTables = Heap.vtablesIn(Graph.setOf(Heap.Escaped));
  DenseSet<const Call *> Done;
  for (const CallUse &Use : Uses) {
    if (!Use.SeesUnknown || !Done.insert(Use.Site).second)
      continue;
    for (const Target &Callee : Functions)
      if (Rules.isCompatible(*Use.Site, Callee.Callee) &&
          isAllowed(Use.Reported, Callee.Callee))
        addTarget(
            Use.Reported, Callee,
            {Heap.Escaped, startOf(Callee.Callee), PlaceId::None, Use.Arrival});
    if (Use.Site->hasReceiver())
      Sets.forEach(VTables, [&](uint32_t Element) {
        auto VTable = PlaceId(Element);
        forEachOverrider(*Use.Site, VTable, [&](SymbolId Callee) {
          if (isAllowed(Use.Reported, Callee))
            addTarget(Use.Reported, {Callee, Heap.objectAt(VTable).Symbol},
                      {Heap.Escaped, VTable, PlaceId::None, Use.Arrival});
        });
      });
  }
}

void PointsToSolver::finish() {
  for (auto [Model, Value] : HandedOut)
    if (Graph.setOf(Value) != SetId::Empty)
      Result.handOut(Model);
  addEscapedTargets();
  for (Resolution::Site &Site : Result.Sites) {
    Site.Coarsened = Symbols[Site.Caller].IsCrowded;
    // "No targets" must not stand for "lost on the way".
    if (Heap.hasDoubts() && Site.Targets.empty() &&
        Site.Open == OpenReason::Complete && Rules.hasBody(Site.Caller))
      Site.Open = OpenReason::Unresolved;
  }
  if (Losses)
    findLosses();
  if (Questions)
    answerQuestions();
}

std::optional<Resolution> PointsToSolver::solve() {
  watch(Heap.Escaped, NewEscapes, 0U);
  escapeSymbols(Symbol::UsedByName);
  for (const Root &Entry : Input.Roots) {
    bool IsFunction = Input.Symbols[Entry.Symbol].Form == Symbol::Function;
    if (!Rules.hasBody(Entry.Symbol))
      continue;
    if (!Entry.getsUnknownArguments())
      sharedInstance(Entry.Symbol);
    else if (IsFunction && Entry.Kind != RootKind::Export)
      callFromOutside(Entry.Symbol);
    else
      escapeSymbol(Entry.Symbol);
  }
  do {
    for (size_t Next = 0; Next != Agenda.size() && !Graph.isExhausted(); ++Next)
      notice(Agenda[Next], SetId::Empty);
    Agenda.clear();
    if (Graph.isExhausted())
      return std::nullopt;
  } while (Graph.step() || !Agenda.empty() || Graph.isExhausted() ||
           callWithoutReceivers() || Heap.tieViews() || moveCasts());
  finish();
  return std::move(Result);
}

std::optional<Resolution> pta::solvePointsTo(const Program &Input,
                                             const ModelSet &Models,
                                             const PointsToOptions &Options) {
  return PointsToSolver(Input, Models, Options).solve();
}
