//===- LinkRoots.cpp - Finds the ways into a program ----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Linker.h"
#include "pta/Facts/NamePattern.h"
#include "pta/Facts/Toolchain.h"

using namespace llvm;
using namespace pta;

void Linker::markUsesByName() {
  auto Mark = [&](SymbolId Id, Symbol::Flag Flag) {
    if (Id != SymbolId::None && Out.Symbols[Id].isDefined())
      Out.Symbols[Id].Flags |= Flag;
  };

  // Nothing says what these import.
  bool AnyExportIsUsed = any_of(Out.Unseen, [](const UnseenCode &Code) {
    return Code.Form == UnseenCode::MissingLibrary;
  });
  for (const Image &File : Images) {
    if (!File.Units.empty() && !File.HasUnseenObjects)
      continue;
    AnyExportIsUsed |= File.Form == Image::Loose && File.HasUnseenObjects;
    for (StringRef Name : File.Imports)
      if (auto Entry = Kept.Names.find(hashed(Name)); Entry != Kept.Names.end())
        if (SlotId Id = Kept.exporterOf(Entry->second); Id != SlotId::None)
          Mark(Slots[Id].Own, Symbol::UsedByName);
  }

  // Without an executable, nothing says which libraries will be loaded.
  bool KnowsRuntime = any_of(
      Images, [](const Image &File) { return File.Form == Image::Executable; });
  for (const Slot &Entry : Slots) {
    if (Entry.Own == SymbolId::None || Entry.Synthetic)
      continue;
    if (Entry.Exported)
      Mark(Entry.Own, Symbol::Exported);
    if (Images[Entry.Image].HasUnseenObjects ||
        (Entry.Name.starts_with("_") && isToolchainSymbol(Entry.Name)) ||
        (Entry.Exported && AnyExportIsUsed) ||
        (!KnowsRuntime && isReplaceable(Entry.Name)))
      Mark(Entry.Own, Symbol::UsedByName);
  }

  // An object without facts can walk a section between its bounds.
  for (SymbolId Id : drop_begin(Out.Symbols.ids()))
    if (Out.Symbols[Id].Form == Symbol::Variable &&
        !Out.Symbols[Id].SectionName.empty() &&
        Images[Units[Kept.Origins[Id].UnitIndex].Image].HasUnseenObjects)
      Mark(Id, Symbol::UsedByName);
}

void Linker::addRoot(SymbolId Id, RootKind Kind) {
  if (Id == SymbolId::None || Id == Program::External || IsRoot[raw(Id)])
    return;
  IsRoot[raw(Id)] = true;
  Out.Roots.push_back({Id, Kind});
}

Error Linker::findRoots(const LinkOptions &Options) {
  IsRoot.resize(Out.Symbols.size());
  auto IsFunction = [&](SymbolId Id) {
    return Id != SymbolId::None && Out.Symbols[Id].Form == Symbol::Function;
  };

  SymbolId Main = Out.lookup("main");
  bool HasMain = IsFunction(Main) && Out.Symbols[Main].isDefined();
  if (HasMain) {
    addRoot(Main, RootKind::Main);
    if (SymbolId Wrapper = Out.lookup("__wrap_main"); IsFunction(Wrapper))
      addRoot(Wrapper, RootKind::Main);
  }
  Out.IsLibrary = Options.Library || !HasMain;
  Out.IsLinked = any_of(
      Images, [](const Image &File) { return File.Form != Image::Loose; });
  if (!Options.Library && !HasMain)
    Out.Notes.push_back("the input has no main function with facts, so it is "
                        "analysed as a library: what it exports is a root");

  for (SymbolId Id : Out.Symbols.ids())
    if (Out.Symbols[Id].is(Symbol::Initializer) &&
        Out.Symbols[Id].Form != Symbol::Variable)
      addRoot(Id, RootKind::Initializer);

  if (Out.IsLibrary)
    for (const Slot &Entry : Slots) {
      const Image &File = Images[Entry.Image];
      bool IsInterface =
          File.Form == Image::SharedLibrary ? Entry.Exported : !Entry.Hidden;
      if (IsInterface && !File.IsDependency && !Entry.Synthetic &&
          Entry.Own != SymbolId::None && Out.Symbols[Entry.Own].isDefined())
        addRoot(Entry.Own, RootKind::Export);
    }
  return addUserRoots(Options.RootPatterns);
}

Error Linker::addUserRoots(ArrayRef<std::string> Texts) {
  if (Texts.empty())
    return Error::success();
  std::vector<NamePattern> Patterns(Texts.begin(), Texts.end());
  std::vector<bool> Matched(Patterns.size());
  auto Try = [&](StringRef Name, SymbolId Id) {
    const Symbol &Global = Out.Symbols[Id];
    if (Global.Form != Symbol::Function || !Global.isDefined())
      return;
    auto Spellings = spellingsOf(Name);
    for (auto [Index, Pattern] : enumerate(Patterns))
      if (Pattern.matches(Spellings)) {
        Matched[Index] = true;
        addRoot(Id, RootKind::User);
      }
  };

  for (SymbolId Id : drop_begin(Out.Symbols.ids())) {
    Try(Out.Symbols[Id].Name, Id);
    if (StringRef Original = factsOf(Kept.Origins[Id]).Name;
        Original != Out.Symbols[Id].Name)
      Try(Original, Id);
  }
  for (const Slot &Alias : Slots)
    if (Alias.Own != SymbolId::None &&
        Alias.Name != Out.Symbols[Alias.Own].Name)
      Try(Alias.Name, Alias.Own);

  for (size_t Index : seq(Texts.size()))
    if (!Matched[Index])
      return createStringError("the root '" + Twine(Texts[Index]) +
                               "' matches no function that has facts");
  return Error::success();
}
