//===- LinkRoots.cpp - Finds the ways into a program ----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Linker.h"
#include "pta/Facts/NamePattern.h"
#include "pta/Facts/Toolchain.h"

using namespace llvm;
using namespace pta;

void Linker::markDefined(SymbolId Id, Symbol::Flag Flag) {
  if (Id != SymbolId::None && Out.Symbols[Id].isDefined())
    Out.Symbols[Id].Flags |= Flag;
}

/// Whether code without facts in \p File may use names that it does not import.
static bool mayUseAnyExport(const Image &File) {
  if (File.IsRuntime || (!File.Units.empty() && !File.HasUnseenObjects))
    return false;
  if (File.Form == Image::Loose)
    return File.HasUnseenObjects;
  return any_of(File.Imports, [](const DynamicSymbol &Import) {
    return loadsCode(Import.Name) || Import.Name == "dlsym" ||
           Import.Name == "dlvsym";
  });
}

void Linker::markUsesByName() {
  for (auto [Index, File] : enumerate(Images))
    markImports(File, Index);

  // Nothing says what a missing library imports, nor, without an executable,
  // which libraries will be loaded.
  bool AnyExportIsUsed = LacksLibrary || any_of(Images, mayUseAnyExport);
  for (const Slot &Entry : Slots) {
    if (Entry.Own == SymbolId::None || Entry.Synthetic)
      continue;
    if (Entry.Exported)
      markDefined(Entry.Own, Symbol::Exported);
    if (Images[Entry.Image].HasUnseenObjects ||
        (Entry.Name.starts_with("_") && isToolchainSymbol(Entry.Name)) ||
        (Entry.Exported && AnyExportIsUsed) ||
        (!HasExecutable && isReplaceable(Entry.Name)))
      markDefined(Entry.Own, Symbol::UsedByName);
  }

  // An object without facts can walk a section between its bounds.
  for (SymbolId Id : drop_begin(Out.Symbols.ids()))
    if (Out.Symbols[Id].Form == Symbol::Variable &&
        !Out.Symbols[Id].SectionName.empty() &&
        Images[Units[Kept.Origins[Id].UnitIndex].Image].HasUnseenObjects)
      markDefined(Id, Symbol::UsedByName);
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
  // A shared library has other users, whatever it defines.
  bool IsProgram =
      HasMain && (HasExecutable || any_of(Images, [](const Image &File) {
                    return File.Form == Image::Loose;
                  }));
  Out.IsLibrary = Options.Library || !IsProgram;
  Out.IsLinked = any_of(
      Images, [](const Image &File) { return File.Form != Image::Loose; });
  if (!Options.Library && !IsProgram)
    Out.Notes.push_back(
        std::string(HasMain ? "the input has no executable"
                            : "the input has no main function with facts") +
        ", so it is analysed as a library: what it exports is a root");

  for (SymbolId Id : Out.Symbols.ids())
    if (Out.Symbols[Id].is(Symbol::Initializer) &&
        Out.Symbols[Id].Form != Symbol::Variable)
      addRoot(Id, RootKind::Initializer);

  findTests();
  if (Error Failure = addMatchingRoots(Options.TestPatterns, RootKind::Test))
    return Failure;
  if (Out.IsLibrary)
    addExportRoots();
  return addMatchingRoots(Options.RootPatterns, RootKind::User);
}

/// Visibility does not hide a symbol from the objects that it is linked with:
/// the users of an archive, or of objects that offer nothing else.
void Linker::addExportRoots() {
  auto IsCandidate = [&](const Slot &Entry) {
    return !Images[Entry.Image].IsDependency && !Entry.Synthetic &&
           Entry.Own != SymbolId::None && Out.Symbols[Entry.Own].isDefined();
  };
  bool AllAreHidden = none_of(Slots, [&](const Slot &Entry) {
    return IsCandidate(Entry) && !Entry.Hidden && Entry.Rank == Slot::Strong &&
           Out.Symbols[Entry.Own].Form == Symbol::Function;
  });
  for (const Slot &Entry : make_filter_range(Slots, IsCandidate)) {
    const Image &File = Images[Entry.Image];
    bool IsInterface =
        File.Form == Image::SharedLibrary ? Entry.Exported : !Entry.Hidden;
    if (File.Form == Image::Loose && Entry.hasFacts())
      IsInterface |= AllAreHidden || Units[Entry.Chosen.UnitIndex].IsArchived;
    if (IsInterface)
      addRoot(Entry.Own, RootKind::Export);
  }
}

Error Linker::addMatchingRoots(ArrayRef<std::string> Texts, RootKind Kind) {
  if (Texts.empty())
    return Error::success();
  std::vector<BestMatches> Patterns(Texts.begin(), Texts.end());
  auto Try = [&](StringRef Name, SymbolId Id) {
    const Symbol &Global = Out.Symbols[Id];
    if (Global.Form != Symbol::Function || !Global.isDefined())
      return;
    for (BestMatches &Pattern : Patterns)
      Pattern.offer(Name, Id);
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

  for (auto [Text, Pattern] : zip_equal(Texts, Patterns)) {
    if (Pattern.ids().empty())
      return createStringError("the root '" + Twine(Text) +
                               "' matches no function that has facts");
    for (SymbolId Id : Pattern.ids())
      addRoot(Id, Kind);
  }
  return Error::success();
}
