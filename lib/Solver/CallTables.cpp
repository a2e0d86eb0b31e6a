//===- CallTables.cpp - What the tiers that go by types start from --------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "pta/Solver/CallTables.h"
#include "CallRules.h"
#include "pta/Models/Models.h"
#include <map>

using namespace llvm;
using namespace pta;

namespace {

class Tabulator {
public:
  Tabulator(const Program &Input, const ModelSet &Models)
      : Input(Input), Rules(Input, Models), Taken(Input.Symbols.size()),
        Exports(SymbolId(Input.Symbols.size())) {}

  CallTables run() &&;

private:
  template <typename... Ids> static void add(CallTables::Rows &To, Ids... Row) {
    (To.push_back(raw(Row)), ...);
  }
  void addAddress(SymbolId By, SymbolId Id, int32_t Offset);
  void addCall(SymbolId Caller, uint32_t Id, const Call &Site);
  void addSymbol(SymbolId Id);
  void addNamedSymbols();
  void addTargets(uint32_t Selector);

  const Program &Input;
  CallRules Rules;
  CallTables Out;
  BitVector Taken;
  const SymbolId Exports;
  std::map<CallRules::Selector, uint32_t> Selectors;
  DenseMap<uint64_t, uint32_t> Classes;
  /// By selector, the functions that it may reach which look up symbols.
  std::vector<SmallVector<SymbolId, 1>> Lookups;
};

} // namespace

void Tabulator::addAddress(SymbolId By, SymbolId Id, int32_t Offset) {
  if (Id == Program::External)
    return;
  const Symbol &Global = Input.Symbols[Id];
  if (Global.is(Symbol::VTable)) {
    auto [Entry, New] =
        Classes.try_emplace(pairKey(Id, Offset), Out.Classes.size());
    if (New)
      Out.Classes.push_back({Id, Offset});
    add(Out.Makes, By, Entry->second);
  }
  Taken[raw(Id)] = Global.Form == Symbol::Function;
  add(Taken[raw(Id)] ? Out.Takes : Out.Mentions, By, Id);
}

void Tabulator::addCall(SymbolId Caller, uint32_t Id, const Call &Site) {
  if (Site.Form == Call::Direct) {
    if (Rules.findsAnyExport(Site, Site.Callee))
      add(Out.LooksUp, Id, Site.Callee, Exports);
    if (Input.Symbols[Site.Callee].Form == Symbol::Function)
      return add(Out.Direct, Id, Site.Callee);
    add(Out.Needs, Caller, Site.Callee);
  }
  if (Site.Form == Call::Assembly)
    add(Out.Leaks, Caller);
  auto [Entry, New] =
      Selectors.try_emplace(CallRules::selectorOf(Site), Selectors.size());
  if (New)
    Out.Selectors.push_back(&Site);
  add(Out.Selector, Id, Entry->second);
}

void Tabulator::addSymbol(SymbolId Id) {
  const Symbol &Global = Input.Symbols[Id];
  bool HasBody = Rules.hasBody(Id);
  auto AddSite = [&](Position Where) {
    add(Out.Invoke, Id, Out.Sites.size());
    Out.Sites.emplace_back(Id, Where);
  };
  Out.FirstSite.add(Out.Sites.size());
  if (HasBody)
    add(Out.Defined, Id);
  else
    AddSite({});
  if (Global.Form == Symbol::IFunc)
    return add(Out.Needs, Id, Global.Target);
  const Model *Known = HasBody ? nullptr : Rules.modelOf(Id);
  if (!HasBody && !Known) {
    if (Id != Program::External)
      add(Out.Leaks, Id);
    return;
  }

  const Body &Code =
      Known ? Known->bodyFor({}, Input.PointerSize) : Input.body(Id);
  if (HasBody)
    for (const Pointee &Word : Code.Pointees)
      addAddress(Id, Word.Target, Word.Addend);
  for (const Constraint &Statement : Code.Constraints) {
    if (Statement.Op == Constraint::Address && HasBody)
      addAddress(Id, Statement.Symbol, Statement.At.Offset);
    if (Statement.Op == Constraint::Unknown ||
        Statement.Op == Constraint::Escape ||
        (Statement.Op == Constraint::Library && !Rules.onlyRuntimeIsUnseen()))
      add(Out.Leaks, Id);
  }
  for (const Call &Site : Code.Calls) {
    if (HasBody)
      AddSite(Site.Where);
    addCall(Id, Out.Sites.size() - 1, Site);
  }
}

void Tabulator::addNamedSymbols() {
  auto AddByName = [&](SymbolId By, SymbolId Id) {
    addAddress(By, Id, 0);
    add(Out.Leaks, By);
  };
  for (SymbolId Id : Input.Symbols.ids()) {
    if (Input.Symbols[Id].is(Symbol::UsedByName) && Rules.hasBody(Id))
      AddByName(Program::External, Id);
    if (Input.Symbols[Id].is(Symbol::Exported) && Rules.hasBody(Id))
      AddByName(Exports, Id);
  }
  add(Out.Entry, Program::External);
  for (const Root &Entry : Input.Roots) {
    add(Out.Entry, Entry.Symbol);
    if (Entry.Kind == RootKind::Export)
      AddByName(Program::External, Entry.Symbol);
    if (Entry.getsUnknownArguments())
      add(Out.Leaks, Program::External);
  }
}

void Tabulator::addTargets(uint32_t Selector) {
  const Call &Site = *Out.Selectors[Selector];
  Lookups.emplace_back();
  if (Site.hasReceiver())
    for (auto [Index, Made] : enumerate(Out.Classes))
      Rules.forEachOverrider(
          Site, Made.VTable,
          Made.AddressPoint ? std::optional(Made.AddressPoint) : std::nullopt,
          [&, Index = Index](SymbolId Callee) {
            add(Out.Dispatch, Selector, Index, Callee);
          });
  for (unsigned Index : Taken.set_bits()) {
    if (!Rules.isCompatible(Site, SymbolId(Index)))
      continue;
    add(Out.Compatible, Selector, Index);
    if (Rules.findsAnyExport(Site, SymbolId(Index)))
      Lookups.back().push_back(SymbolId(Index));
  }
}

CallTables Tabulator::run() && {
  for (SymbolId Id : Input.Symbols.ids())
    addSymbol(Id);
  addNamedSymbols();
  for (uint32_t Selector = 0; Selector != Out.Selectors.size(); ++Selector)
    addTargets(Selector);
  for (size_t At = 0; At != Out.Selector.size(); At += 2)
    for (SymbolId Lookup : Lookups[Out.Selector[At + 1]])
      add(Out.LooksUp, Out.Selector[At], Lookup, Exports);
  return std::move(Out);
}

CallTables pta::tabulateCalls(const Program &Input, const ModelSet &Models) {
  return Tabulator(Input, Models).run();
}
