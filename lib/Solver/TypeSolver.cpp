//===- TypeSolver.cpp - Calls crossed with classes and functions ----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "TypeSolver.h"
#include "pta/Models/Models.h"

using namespace llvm;
using namespace pta;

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

void TypeSolver::takeAddressesIn(SymbolId Id) {
  const Body &Code = Input.body(Id);
  for (const Pointee &Word : Code.Pointees)
    takeAddress(Word.Target, Word.Addend, Id, {});
  for (const Constraint &Statement : Code.Constraints)
    if (Statement.Op == Constraint::Address)
      takeAddress(Statement.Symbol, Statement.At.Offset, Id, Statement.Where);
}

void TypeSolver::takeByName(SymbolId Id) {
  takeAddress(Id, 0, SymbolId::None, {});
  Named.push_back(Id);
  PointersLeave = PointersEnter = true;
}

void TypeSolver::takeAll(Symbol::Flag Which) {
  for (SymbolId Id : Input.Symbols.ids())
    if (Input.Symbols[Id].is(Which) && Rules.hasBody(Id))
      takeByName(Id);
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
  if (!InModel)
    takeAddressesIn(Id);
  else if (!Code.Pointees.empty())
    takeAddress(Program::External, 0, Id, {});
  for (const Constraint &Statement : Code.Constraints) {
    if (Statement.Op == Constraint::Library) {
      takeAddress(Program::External, 0, Id, {});
      PointersEnter |= !Rules.onlyRuntimeIsUnseen();
    }
    if (InModel && Statement.Op == Constraint::Escape)
      Result.handOut(Id);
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
  auto [Entry, New] =
      GroupIndexes.try_emplace(CallRules::selectorOf(Site), Groups.size());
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

OpenReason TypeSolver::reasonOf(const Group &Sites) const {
  const Call &Site = *Sites.Sample;
  if (Scope == TypeBasedOptions::Nothing)
    return OpenReason::NotAnalyzed;
  if (Site.Form == Call::Virtual && !Rules.mayHaveUnseenClass(Site))
    return OpenReason::Complete;
  return Site.Form == Call::Assembly ? OpenReason::InlineAssembly
         : PointersEnter             ? OpenReason::UnseenPointer
         : Sites.HasLibraryClass     ? OpenReason::LibraryClass
                                     : OpenReason::Complete;
}

TypeSolver::Candidates TypeSolver::candidatesOf(const Call &Site) const {
  const Group &Sites = Groups[GroupIndexes.at(CallRules::selectorOf(Site))];
  return {Sites.Targets, reasonOf(Sites)};
}

void TypeSolver::report(const Group &Sites) {
  OpenReason Reason = reasonOf(Sites);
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

TypeSolver::TypeSolver(const Program &Input, CallRules &Rules,
                       TypeBasedOptions::ScopeKind Scope)
    : Input(Input), Rules(Rules), Scope(Scope), Result(Input),
      Visited(Input.Symbols.size()), Taken(Input.Symbols.size()) {
  takeAll(Symbol::UsedByName);
  for (const Root &Entry : Input.Roots) {
    reach(Entry.Symbol);
    if (Entry.Kind == RootKind::Export)
      takeByName(Entry.Symbol);
    if (Entry.getsUnknownArguments())
      PointersLeave = PointersEnter = true;
  }
  if (Scope == TypeBasedOptions::AllCode)
    for (SymbolId Id : Input.Symbols.ids())
      takeAddressesIn(Id);
  do {
    while (!Agenda.empty())
      for (SymbolId Id : std::exchange(Agenda, {}))
        scan(Id);
    if (Scope == TypeBasedOptions::Nothing)
      return;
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
}

Resolution TypeSolver::report() && {
  for (const Group &Sites : Groups)
    report(Sites);
  return std::move(Result);
}
