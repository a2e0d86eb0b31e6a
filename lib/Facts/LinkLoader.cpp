//===- LinkLoader.cpp - Looks names up as the loader does -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// A reference finds the first image that exports its name with its version or
/// with none. A library that is opened at run time looks in the executable and
/// its libraries, and then in its own local scope; whether it also sees other
/// opened libraries, or looks in its own scope first, depends on flags of
/// `dlopen` that are not known.
//===----------------------------------------------------------------------===//

#include "Linker.h"
#include "llvm/Support/StringSaver.h"

using namespace llvm;
using namespace pta;

/// Gives one of several versions of a name a slot of its own. \p Host is the
/// definition at its address, if that has facts.
void Linker::addVersion(const DynamicSymbol &Export, uint32_t Index,
                        SlotId Host) {
  SlotId Plain = findSlot(hashed(Export.Name), Index);
  if (Plain == SlotId::None || !Slots[Plain].HasVersions)
    return;
  auto Add = [&](StringRef Version) {
    StringRef Name = StringSaver(Kept.Text).save(Export.Name + "@" + Version);
    Slot &Entry = Slots[addSlot(hashed(Name), Index)];
    Entry.Exported = true;
    Entry.SameAs = Host;
    Entry.DefinedUnseen = Host == SlotId::None;
  };
  Add(Export.Version);
  if (Export.IsFirstVersion)
    Add("");
  if (!Export.IsOldVersion && Host != Plain && !Slots[Plain].hasFacts())
    Slots[Plain].SameAs = Host;
}

void Linker::noteDynamicSymbols(uint32_t Index) {
  const Image &File = Images[Index];
  for (const DynamicSymbol &Export : File.Exports) {
    SlotId Id = addSlot(hashed(Export.Name), Index);
    Slot &Entry = Slots[Id];
    // Several versions, in an image whose facts cannot tell them apart.
    bool IsRepeated = std::exchange(Entry.Exported, true);
    Entry.DefinedUnseen |= !Entry.defines();
    if (IsRepeated && !Entry.HasVersions)
      Versions.erase(Id);
    else if (!Export.Version.empty() &&
             !(Entry.HasVersions && Export.IsOldVersion))
      Versions[Id] = Export.Version;
  }
  if (File.Units.empty())
    return;
  for (const DynamicSymbol &Import : File.Imports)
    if (SlotId Id = findSlot(hashed(Import.Name), Index); Id != SlotId::None) {
      Slots[Id].Imported = true;
      Slots[Id].Required |= !Import.IsWeak;
      if (!Import.Version.empty())
        Versions.try_emplace(Id, Import.Version);
    }
}

/// What the image of \p Id offers for its name in version \p Wanted, or None.
SlotId Linker::exportAt(SlotId Id, StringRef Wanted) const {
  const Slot &Entry = Slots[Id];
  if (!Entry.Exported)
    return SlotId::None;
  if (Entry.HasVersions)
    if (SlotId Exact =
            findSlot(hashed((Entry.Name + "@" + Wanted).str()), Entry.Image);
        Exact != SlotId::None)
      return Exact;
  if (Wanted.empty())
    return Id;
  StringRef Offered = Versions.lookup(Id);
  return Offered.empty() || Offered == Wanted ? Id : SlotId::None;
}

/// The slot that the loader finds for a name, given the name's first slot.
SlotId Linker::exporterOf(SlotId First, StringRef Wanted) const {
  for (SlotId Id = First; Id != SlotId::None; Id = Slots[Id].Next)
    if (SlotId Found = exportAt(Id, Wanted); Found != SlotId::None)
      return Found;
  return SlotId::None;
}

SlotId Linker::exporterFor(SlotId Asker) const {
  return exporterOf(Slots[Asker].First, Versions.lookup(Asker));
}

/// What an opened library may find in its local scope instead, or None.
SlotId Linker::localExporterFor(SlotId Asker) const {
  const Slot &Entry = Slots[Asker];
  ArrayRef<uint32_t> Scope = Images[Entry.Image].LocalScope;
  if (Scope.empty() || !Entry.Imported)
    return SlotId::None;
  SlotId Winner = exporterFor(Asker), Best = SlotId::None;
  for (SlotId Id = Entry.First; Id != SlotId::None; Id = Slots[Id].Next)
    if (SlotId Found = exportAt(Id, Versions.lookup(Asker));
        Found != SlotId::None && is_contained(Scope, Slots[Id].Image)) {
      Best = Found;
      Scope = {Scope.begin(), find(Scope, Slots[Id].Image)};
    }
  if (Best == SlotId::None || Best == Winner)
    return SlotId::None;
  // Only RTLD_DEEPBIND passes over the executable and its libraries, and that
  // makes no difference to an inline function.
  bool WinnerIsOpened = !Images[Slots[Winner].Image].LocalScope.empty();
  return WinnerIsOpened || Slots[Best].Rank == Slot::Strong ? Best
                                                            : SlotId::None;
}

/// Whether a name has only weak references, which linker and loader leave null.
bool Linker::isAbsent(SlotId First) const {
  StringRef Name = Slots[First].Name;
  // Bounds of sections need not be in the symbol table.
  if (Name.starts_with("__start_") || Name.starts_with("__stop_"))
    return false;
  for (SlotId Id = First; Id != SlotId::None; Id = Slots[Id].Next) {
    const Slot &Entry = Slots[Id];
    const Image &File = Images[Entry.Image];
    if (Entry.Required || Entry.LookedUp || Entry.Placed || Entry.defines() ||
        File.Form == Image::Loose || File.SymbolTable.empty())
      return false;
    if (Entry.Imported &&
        (!HasExecutable || LacksLibrary || !File.LocalScope.empty()))
      return false;
  }
  return true;
}

/// Marks what the image imports for code that its facts do not describe:
/// objects without facts, and calls that code generation adds.
void Linker::markImports(const Image &File, uint32_t Index) {
  bool HasOnlyFacts = !File.Units.empty() && !File.HasUnseenObjects;
  for (const DynamicSymbol &Import : File.Imports) {
    CachedHashStringRef Name = hashed(Import.Name);
    auto Known = Kept.Names.find(Name);
    if (Known == Kept.Names.end())
      continue;
    SlotId Own = findSlot(Name, Index);
    bool IsMentioned = Own != SlotId::None &&
                       Slots[Own].Rank != Slot::Unmentioned &&
                       Versions.lookup(Own) == Import.Version;
    if (HasOnlyFacts && (IsMentioned || Import.Name == "main"))
      continue;
    // An opened library need not see the first export.
    for (SlotId Id = Known->second; Id != SlotId::None; Id = Slots[Id].Next)
      if (SlotId Found = exportAt(Id, Import.Version); Found != SlotId::None) {
        markDefined(Slots[Found].Own, Symbol::UsedByName);
        if (Images[Slots[Id].Image].LocalScope.empty())
          break;
      }
  }
}
