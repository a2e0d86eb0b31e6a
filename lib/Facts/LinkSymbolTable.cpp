//===- LinkSymbolTable.cpp - Checks facts against a symbol table ----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// A definition that no unit accounts for, and that the toolchain did not make,
/// comes from an object without facts, unless it lies inside a definition that
/// has them: then it is another name for that place, as `--defsym` gives.
//===----------------------------------------------------------------------===//

#include "Linker.h"
#include "pta/Facts/Toolchain.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace pta;

namespace {

/// The definitions with facts, by address.
class Layout {
public:
  /// Some linkers list every version of a name as that name, so such a name
  /// counts only where no other lies.
  void add(const PlacedSymbol &Placed, SlotId Id, bool HasVersions) {
    if (Placed.Size && Placed.Form != PlacedSymbol::ThreadLocal)
      Extents.push_back({Placed.Address, Placed.Size, !HasVersions, Id});
  }

  /// The definition that \p Placed lies in, and how far into it. A label may
  /// bound a whole table, so it lies in none.
  std::pair<SlotId, int32_t> find(const PlacedSymbol &Placed) {
    if (Placed.Form != PlacedSymbol::Code && Placed.Form != PlacedSymbol::Data)
      return {SlotId::None, 0};
    return find(Placed.Address);
  }

  /// The definition that starts at \p Address.
  SlotId at(uint64_t Address) {
    auto [Id, Offset] = find(Address);
    return Offset ? SlotId::None : Id;
  }

private:
  std::pair<SlotId, int32_t> find(uint64_t Address) {
    if (!std::exchange(IsSorted, true))
      sort(Extents);
    auto After = partition_point(
        Extents, [&](const Extent &Other) { return Other.Address <= Address; });
    if (After == Extents.begin())
      return {SlotId::None, 0};
    const Extent &Last = After[-1];
    uint64_t Offset = Address - Last.Address;
    return {Offset < Last.Size ? Last.Id : SlotId::None, int32_t(Offset)};
  }

  struct Extent {
    uint64_t Address;
    uint64_t Size;
    bool IsPreferred;
    SlotId Id;

    auto operator<=>(const Extent &) const = default;
  };
  std::vector<Extent> Extents;
  bool IsSorted = false;
};

} // namespace

static std::string describeStrangers(std::vector<StringRef> Names,
                                     StringRef Path) {
  constexpr size_t MaxNamed = 3;
  sort(Names);
  Names.erase(unique(Names), Names.end());
  std::string Text = join(ArrayRef(Names).take_front(MaxNamed), ", ");
  if (Names.size() > MaxNamed)
    Text += " and " + utostr(Names.size() - MaxNamed) + " more";
  return (Text + " in " + Path).str();
}

namespace pta {

class SymbolTableChecker {
public:
  SymbolTableChecker(Linker &Link, uint32_t Index);

  /// The names that show objects without facts.
  std::vector<StringRef> run();

private:
  bool isOverridden(const Slot &Entry, const PlacedSymbol &Placed) const;
  bool isReplaceableBy(const Slot &Entry, const PlacedSymbol &Placed) const;
  bool hasSourceWithoutFacts() const;
  void classify(const PlacedSymbol &Placed);
  void accept(const PlacedSymbol &Placed, SlotId Id);
  bool isStranger(const PlacedSymbol &Placed);

  Linker &Link;
  Table<SlotId, Slot> &Slots;
  uint32_t Index;
  const Image &File;
  DenseSet<CachedHashStringRef> Locals;
  /// Link-time optimisation puts all local symbols under this name.
  DenseSet<StringRef> Sources = {"ld-temp.o"};
  DenseSet<StringRef> Imports;
  Layout Known;
  DenseMap<HashKey, SlotId> Occupants; ///< By address.
  DenseSet<HashKey> ToolchainCode;
  std::vector<const PlacedSymbol *> Doubtful;
  /// Weak definitions that were made local, so that the table does not show
  /// whether they were replaced.
  std::vector<SlotId> Unconfirmed;
  bool HasSanitizer = false;
};

} // namespace pta

SymbolTableChecker::SymbolTableChecker(Linker &Link, uint32_t Index)
    : Link(Link), Slots(Link.Slots), Index(Index), File(Link.Images[Index]) {
  for (const LinkedUnit &From : Link.Units) {
    if (From.Image != Index)
      continue;
    Sources.insert(sys::path::filename(From.Facts.Source));
    for (SymbolId Id : From.Slots.ids())
      if (From.Slots[Id] == SlotId::None)
        Locals.insert(From.nameOf(Id));
  }
  for (const DynamicSymbol &Import : File.Imports)
    Imports.insert(Import.Name);
  for (const DynamicSymbol &Export : File.Exports)
    if (Export.IsOldVersion)
      Slots[Link.addSlot(hashed(Export.Name), Index)].HasVersions = true;
}

/// A common symbol is weak in the facts and global in the table.
bool SymbolTableChecker::isReplaceableBy(const Slot &Entry,
                                         const PlacedSymbol &Placed) const {
  const Symbol &Ours = Link.factsOf(Entry.Chosen);
  return Ours.Linkage == Symbol::Weak &&
         (Ours.Form == Symbol::Function || !Placed.ZeroFilled);
}

/// Whether a strong definition without facts has beaten the one with facts.
bool SymbolTableChecker::isOverridden(const Slot &Entry,
                                      const PlacedSymbol &Placed) const {
  return Placed.Binding == PlacedSymbol::Global &&
         isReplaceableBy(Entry, Placed);
}

bool SymbolTableChecker::hasSourceWithoutFacts() const {
  return any_of(File.SourceNames, [&](StringRef Name) {
    return sys::path::extension(Name).starts_with(".c") &&
           !Sources.contains(Name) && !Name.starts_with("crt") &&
           !isToolchainFile(Name);
  });
}

/// Records where a definition with facts lies.
void SymbolTableChecker::accept(const PlacedSymbol &Placed, SlotId Id) {
  Slot &Entry = Slots[Id];
  Known.add(Placed, Id, Entry.HasVersions);
  if (is_contained(File.EntryPoints, Placed.Address) &&
      Placed.Form == PlacedSymbol::Code)
    Entry.UseFlags |= Symbol::Initializer;
  // lld and mold list a symbol under its source. Reserved and mangled names are
  // those of inline functions, which are the same in every object.
  if (Placed.Binding == PlacedSymbol::Local && !Placed.Name.starts_with("_") &&
      isReplaceableBy(Entry, Placed) && !Sources.contains(Placed.File))
    Unconfirmed.push_back(Id);

  // GNU ld leaves its size to a name that `--defsym` redefines. Then two
  // definitions share an address, and nothing says which of them is gone.
  const Symbol &Ours = Link.factsOf(Entry.Chosen);
  if (File.MayFoldCode || File.Form == Image::Loose || Entry.HasVersions ||
      Ours.Form == Symbol::Alias || Ours.Form == Symbol::IFunc ||
      Placed.Form == PlacedSymbol::ThreadLocal ||
      (Ours.Linkage != Symbol::Strong && Placed.Name.starts_with("_Z")))
    return;
  SlotId Twin = Occupants.try_emplace(keyOf(Placed.Address), Id).first->second;
  if (Twin != Id) {
    Entry.SameAs = Twin;
    Slots[Twin].SameAs = Id;
  }
}

void SymbolTableChecker::classify(const PlacedSymbol &Placed) {
  auto IsKnown = [&](StringRef Name) {
    return Locals.contains(hashed(Name)) ||
           Link.findSlot(hashed(Name), Index) != SlotId::None;
  };
  CachedHashStringRef Name = hashed(Placed.Name);
  bool IsLocal = Placed.Binding == PlacedSymbol::Local;
  SlotId Id = Link.findSlot(Name, Index);
  if (Id != SlotId::None)
    Slots[Id].Placed = true;
  if (IsLocal && Locals.contains(Name))
    return;
  if (Id != SlotId::None && Slots[Id].hasFacts()) {
    // Most linkers give no size to a name that `--defsym` redefines.
    if (!Placed.Size || isOverridden(Slots[Id], Placed))
      Doubtful.push_back(&Placed);
    else
      accept(Placed, Id);
  } else if (IsLocal && Placed.Form != PlacedSymbol::Code &&
             Id == SlotId::None && Sources.contains(Placed.File)) {
    // A constant or table that the compiler made for ours.
  } else if (isToolchainSymbol(Placed.Name) || isToolchainFile(Placed.File)) {
    if (Placed.Form == PlacedSymbol::Code && Placed.Size)
      ToolchainCode.insert(keyOf(Placed.Address));
    HasSanitizer |= Placed.Name == "__interceptor_malloc";
  } else if (auto [Stem, Suffix] = Placed.Name.rsplit('.');
             Suffix.empty() || !isDerivedFrom(Stem, IsKnown)) {
    Doubtful.push_back(&Placed);
  }
}

/// Settles a doubtful symbol, once all definitions with facts are placed.
bool SymbolTableChecker::isStranger(const PlacedSymbol &Placed) {
  // The loader does not see a version as part of the name.
  SlotId Id = Link.addSlot(hashed(Placed.Name.split('@').first), Index);
  Slot &Entry = Slots[Id];
  if (auto [Host, Offset] = Known.find(Placed); Host != SlotId::None) {
    if (Host != Id && !Entry.HasVersions)
      std::tie(Entry.SameAs, Entry.Addend) = std::pair(Host, Offset);
    return false;
  }
  if (Entry.hasFacts() && !isOverridden(Entry, Placed))
    return false;
  // A local stranger may be hidden, or may only share a name with an import.
  Entry.DefinedUnseen |=
      !Entry.HasVersions &&
      (Placed.Binding != PlacedSymbol::Local || !Imports.contains(Entry.Name));
  // A sanitizer defines library functions, weakly or as aliases of its own.
  return !ToolchainCode.contains(keyOf(Placed.Address)) &&
         !(HasSanitizer && Placed.Binding != PlacedSymbol::Global &&
           isReplaceable(Placed.Name));
}

std::vector<StringRef> SymbolTableChecker::run() {
  for (const PlacedSymbol &Placed : File.SymbolTable)
    classify(Placed);
  if (any_of(File.Exports, std::mem_fn(&DynamicSymbol::IsOldVersion)))
    for (const DynamicSymbol &Export : File.Exports)
      Link.addVersion(Export, Index, Known.at(Export.Address));
  std::vector<StringRef> Strangers;
  for (const PlacedSymbol *Placed : Doubtful)
    if (isStranger(*Placed))
      Strangers.push_back(Placed->Name);
  if (Unconfirmed.empty() || (Strangers.empty() && !hasSourceWithoutFacts()))
    return Strangers;
  for (SlotId Id : Unconfirmed) {
    Slot &Entry = Slots[Id];
    Link.Displaced[Id] = Entry.Chosen;
    Entry.DefinedUnseen = true;
    Entry.UseFlags |= Symbol::UsedByName;
    Strangers.push_back(Entry.Name);
  }
  return Strangers;
}

void Linker::checkSymbolTable(uint32_t Index) {
  Image &File = Images[Index];
  if (File.SymbolTable.empty())
    return;
  std::vector<StringRef> Strangers = SymbolTableChecker(*this, Index).run();
  if (Strangers.empty())
    return;
  File.HasUnseenObjects = true;
  Out.Unseen.push_back(
      {UnseenCode::Object, describeStrangers(std::move(Strangers), File.Path)});
}
