//===- TypeBased.cpp - Call graphs without points-to sets -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Sites that pass the same filters have the same targets, so they form one
/// group, and each group meets each function or vtable once, whichever is found
/// first.
///
/// Nothing is known of where pointers go. So once any pointer can reach unseen
/// code, that may call every function whose address is taken; and once any can
/// come from there, every site is open unless its class is the program's own.
//===----------------------------------------------------------------------===//

#include "pta/Solver/TypeBased.h"
#include "CallRules.h"
#include "pta/Models/Models.h"
#include <map>

using namespace llvm;
using namespace pta;

namespace {

class TypeSolver {
public:
  TypeSolver(const Program &Input, const ModelSet &Models)
      : Input(Input), Rules(Input, Models), Result(Input),
        Visited(Input.Symbols.size()), Taken(Input.Symbols.size()) {}

  Resolution solve();

private:
  struct Group {
    const Call *Sample;
    std::vector<SiteId> Sites = {};
    std::vector<Target> Targets = {};
    size_t FunctionsSeen = 0, VTablesSeen = 0;
    bool HasLibraryClass = false;
  };
  struct Class {
    SymbolId VTable;
    int32_t AddressPoint;
  };

  void reach(SymbolId Id);
  void takeAddress(SymbolId Id, int32_t Offset, SymbolId By, Position Where);
  void takeAll(Symbol::Flag Which);
  void noteLookup(const Call &Site, SymbolId Callee);
  void scan(SymbolId Id);
  void addSite(SymbolId Caller, const Body &Code, const Call &Site);
  void extend(Group &Sites);
  void report(const Group &Sites);

  const Program &Input;
  CallRules Rules;
  Resolution Result;
  BitVector Visited, Taken;
  std::vector<SymbolId> Agenda;
  std::vector<Target> Functions;
  std::vector<Class> Classes;
  DenseSet<uint64_t> KnownClasses;
  std::vector<Group> Groups;
  std::map<std::array<uint64_t, 6>, size_t> GroupIndexes;
  size_t FunctionsExposed = 0;
  bool PointersLeave = false, PointersEnter = false, HasLookedUp = false;
};

} // namespace

void TypeSolver::reach(SymbolId Id) {
  if (!Visited[raw(Id)]) {
    Visited.set(raw(Id));
    Agenda.push_back(Id);
  }
}

void TypeSolver::takeAddress(SymbolId Id, int32_t Offset, SymbolId By,
                             Position Where) {
  const Symbol &Global = Input.Symbols[Id];
  if ((Global.is(Symbol::VTable) || Id == Program::External) &&
      KnownClasses.insert(pairKey(Id, Offset)).second)
    Classes.push_back({Id, Offset});
  if (Global.Form != Symbol::Function)
    return reach(Id);
  if (!Taken[raw(Id)] && Id != Program::External) {
    Taken.set(raw(Id));
    Functions.push_back({Id, SymbolId::None, By, Where});
  }
}

void TypeSolver::takeAll(Symbol::Flag Which) {
  for (SymbolId Id : Input.Symbols.ids())
    if (Input.Symbols[Id].is(Which) && Rules.hasBody(Id)) {
      takeAddress(Id, 0, SymbolId::None, {});
      PointersLeave = PointersEnter = true;
    }
}

void TypeSolver::noteLookup(const Call &Site, SymbolId Callee) {
  if (!HasLookedUp && Rules.findsAnyExport(Site, Callee)) {
    HasLookedUp = true;
    takeAll(Symbol::Exported);
  }
}

void TypeSolver::scan(SymbolId Id) {
  const Symbol &Global = Input.Symbols[Id];
  bool IsFunction = Global.Form == Symbol::Function,
       InModel = !Rules.hasBody(Id);
  if (Global.Form == Symbol::IFunc)
    return reach(Global.Target);
  const Model *Known = InModel ? Rules.modelOf(Id) : nullptr;
  if (InModel && !Known) {
    Result.Unseen[raw(Id)] = IsFunction;
    PointersLeave = PointersEnter = true;
    return;
  }
  Result.Reached[raw(Id)] = IsFunction && !InModel;
  const Body &Code =
      Known ? Known->bodyFor({}, Input.PointerSize) : Input.body(Id);
  for (const Pointee &Word : Code.Pointees)
    takeAddress(InModel ? Program::External : Word.Target, Word.Addend, Id, {});
  for (const Constraint &Statement : Code.Constraints) {
    if (Statement.Op == Constraint::Address && !InModel)
      takeAddress(Statement.Symbol, Statement.At.Offset, Id, Statement.Where);
    if (Statement.Op == Constraint::Library) {
      takeAddress(Program::External, 0, Id, {});
      PointersEnter |= !Rules.onlyRuntimeIsUnseen();
    }
    // What is stored through an unknown pointer leaves too.
    PointersEnter |= Statement.Op == Constraint::Unknown;
    PointersLeave |= PointersEnter || Statement.Op == Constraint::Escape;
  }
  for (const Call &Site : Code.Calls)
    addSite(Id, Code, Site);
}

void TypeSolver::addSite(SymbolId Caller, const Body &Code, const Call &Site) {
  if (Site.Form == Call::Direct) {
    reach(Site.Callee);
    noteLookup(Site, Site.Callee);
    if (Input.Symbols[Site.Callee].Form == Symbol::Function)
      return;
  }
  if (Site.Form == Call::Assembly)
    PointersLeave = PointersEnter = true;
  const Signature &Type = Site.Type;
  auto [Entry, New] = GroupIndexes.try_emplace(
      {pairKey(Site.Form | Type.Result << 8 | Type.InMemory << 16, Site.Slot),
       pairKey(Type.Integers, Type.Floats),
       pairKey(Type.Shape, Type.ReceiverSize), uint64_t(Type.Source),
       uint64_t(Site.Declarer), uint64_t(Site.Receiver)},
      Groups.size());
  if (New)
    Groups.push_back({&Site});
  Groups[Entry->second].Sites.push_back(
      Rules.hasBody(Caller)
          ? Result.site(Caller, &Site - Code.Calls.data(), Site.Where)
          : Result.site(Caller, 0, {}));
}

void TypeSolver::extend(Group &Sites) {
  const Call &Site = *Sites.Sample;
  auto Add = [&](const Target &Found) {
    Sites.Targets.push_back(Found);
    reach(Found.Callee);
    noteLookup(Site, Found.Callee);
  };
  if (Site.hasReceiver())
    for (const Class &Made : drop_begin(
             Classes, std::exchange(Sites.VTablesSeen, Classes.size()))) {
      Sites.HasLibraryClass |= !Rules.hasBody(Made.VTable);
      // Without an offset, the address may be moved to any address point.
      Rules.forEachOverrider(
          Site, Made.VTable,
          Made.AddressPoint ? std::optional(Made.AddressPoint) : std::nullopt,
          [&](SymbolId Callee) { Add({Callee, Made.VTable}); });
    }
  if (Site.Form != Call::Virtual)
    for (const Target &Callee : drop_begin(
             Functions, std::exchange(Sites.FunctionsSeen, Functions.size())))
      if (Rules.isCompatible(Site, Callee.Callee))
        Add(Callee);
}

void TypeSolver::report(const Group &Sites) {
  const Call &Site = *Sites.Sample;
  OpenReason Reason = Site.Form == Call::Assembly ? OpenReason::InlineAssembly
                      : PointersEnter             ? OpenReason::UnseenPointer
                      : Sites.HasLibraryClass     ? OpenReason::LibraryClass
                                                  : OpenReason::Complete;
  if (Site.Form == Call::Virtual && !Rules.mayHaveUnseenClass(Site))
    Reason = OpenReason::Complete;
  std::vector<Target> Targets;
  DenseSet<uint32_t> Listed;
  for (const Target &Found : Sites.Targets)
    if (Listed.insert(raw(Found.Callee)).second)
      Targets.push_back(Found);
  bool IsVirtual = any_of(Targets, [](const Target &Found) {
    return Found.VTable != SymbolId::None;
  });
  for (SiteId Id : Sites.Sites) {
    Result.open(Id, Reason);
    Result.Sites[Id].IsVirtual = IsVirtual;
    // The calls of one model share a site.
    if (Rules.hasBody(Result.Sites[Id].Caller))
      Result.Sites[Id].Targets = Targets;
    else
      for (const Target &Found : Targets)
        Result.addTarget(Id, Found);
  }
}

Resolution TypeSolver::solve() {
  takeAll(Symbol::UsedByName);
  for (const Root &Entry : Input.Roots) {
    reach(Entry.Symbol);
    if (Entry.Kind == RootKind::Export)
      takeAddress(Entry.Symbol, 0, SymbolId::None, {});
    if (Entry.Kind != RootKind::Main && Entry.Kind != RootKind::Initializer)
      PointersLeave = PointersEnter = true;
  }
  do {
    while (!Agenda.empty())
      for (SymbolId Id : std::exchange(Agenda, {}))
        scan(Id);
    for (Group &Sites : Groups)
      extend(Sites);
    if (PointersLeave)
      for (const Target &Callee : drop_begin(
               Functions, std::exchange(FunctionsExposed, Functions.size())))
        if (Rules.hasBody(Callee.Callee)) {
          PointersEnter = true;
          Result.addTarget(Resolution::FromUnseenCode, Callee);
          reach(Callee.Callee);
        }
  } while (!Agenda.empty());
  for (const Group &Sites : Groups)
    report(Sites);
  return std::move(Result);
}

Resolution pta::solveByTypes(const Program &Input, const ModelSet &Models) {
  return TypeSolver(Input, Models).solve();
}
