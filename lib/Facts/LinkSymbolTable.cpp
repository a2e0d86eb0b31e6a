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
  void add(const PlacedSymbol &Placed, SlotId Id) {
    if (Placed.Size && Placed.Form != PlacedSymbol::ThreadLocal)
      Extents.push_back({Placed.Address, Placed.Size, Id});
  }

  /// The definition that \p Placed lies in, and how far into it. A label may
  /// bound a whole table, so it lies in none.
  std::pair<SlotId, int32_t> find(const PlacedSymbol &Placed) {
    if (Placed.Form != PlacedSymbol::Code && Placed.Form != PlacedSymbol::Data)
      return {SlotId::None, 0};
    if (!std::exchange(IsSorted, true))
      sort(Extents);
    auto After = partition_point(Extents, [&](const Extent &Other) {
      return Other.Address <= Placed.Address;
    });
    if (After == Extents.begin())
      return {SlotId::None, 0};
    const Extent &Last = After[-1];
    uint64_t Offset = Placed.Address - Last.Address;
    return {Offset < Last.Size ? Last.Id : SlotId::None, int32_t(Offset)};
  }

private:
  struct Extent {
    uint64_t Address;
    uint64_t Size;
    SlotId Id;

    auto operator<=>(const Extent &) const = default;
  };
  std::vector<Extent> Extents;
  bool IsSorted = false;
};

} // namespace

/// Whether a strong definition without facts has beaten \p Ours. A common
/// symbol is weak in the facts and global in the table.
static bool isOverridden(const Symbol &Ours, const PlacedSymbol &Placed) {
  return Ours.Linkage == Symbol::Weak &&
         Placed.Binding == PlacedSymbol::Global &&
         !(Ours.Form != Symbol::Function && Placed.ZeroFilled);
}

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

void Linker::checkSymbolTable(uint32_t Index) {
  const Image &File = Images[Index];
  if (File.SymbolTable.empty())
    return;

  DenseSet<CachedHashStringRef> Locals;
  // Link-time optimisation puts all local symbols under this name.
  DenseSet<StringRef> Sources = {"ld-temp.o"};
  for (const LinkedUnit &From : Units) {
    if (From.Image != Index)
      continue;
    Sources.insert(sys::path::filename(From.Facts.Source));
    for (SymbolId Id : From.Slots.ids())
      if (From.Slots[Id] == SlotId::None)
        Locals.insert(From.nameOf(Id));
  }
  auto IsKnown = [&](StringRef Name) {
    return Locals.contains(hashed(Name)) ||
           findSlot(hashed(Name), Index) != SlotId::None;
  };

  Layout Known;
  DenseSet<HashKey> ToolchainCode;
  std::vector<const PlacedSymbol *> Doubtful;
  bool HasSanitizer = false;
  for (const PlacedSymbol &Placed : File.SymbolTable) {
    CachedHashStringRef Name = hashed(Placed.Name);
    bool IsLocal = Placed.Binding == PlacedSymbol::Local;
    SlotId Id = findSlot(Name, Index);
    if (Id != SlotId::None && Slots[Id].hasFacts()) {
      if (IsLocal && Locals.contains(Name))
        continue;
      // The linker gives no size to a name that `--defsym` redefines.
      if (!Placed.Size || isOverridden(factsOf(Slots[Id].Chosen), Placed))
        Doubtful.push_back(&Placed);
      else
        Known.add(Placed, Id);
    } else if (IsLocal &&
               (Locals.contains(Name) ||
                (Placed.Form != PlacedSymbol::Code && Id == SlotId::None &&
                 Sources.contains(Placed.File)))) {
      // Ours, or a constant or table that the compiler made for ours.
    } else if (isToolchainSymbol(Placed.Name) || isToolchainFile(Placed.File)) {
      if (Placed.Form == PlacedSymbol::Code && Placed.Size)
        ToolchainCode.insert(keyOf(Placed.Address));
      HasSanitizer |= Placed.Name == "__interceptor_malloc";
    } else if (auto [Stem, Suffix] = Placed.Name.rsplit('.');
               Suffix.empty() || !isDerivedFrom(Stem, IsKnown)) {
      Doubtful.push_back(&Placed);
    }
  }

  std::vector<StringRef> Strangers;
  for (const PlacedSymbol *Placed : Doubtful) {
    // The loader does not see a version as part of the name.
    SlotId Id = addSlot(hashed(Placed->Name.split('@').first), Index);
    Slot &Entry = Slots[Id];
    if (auto [Host, Offset] = Known.find(*Placed); Host != SlotId::None) {
      if (Host == Id)
        continue;
      if (Entry.SameAs != SlotId::None)
        Slots[Host].UseFlags |= Symbol::UsedByName; // One of several versions.
      else
        std::tie(Entry.SameAs, Entry.Addend) = std::pair(Host, Offset);
      continue;
    }
    if (Entry.hasFacts() && !isOverridden(factsOf(Entry.Chosen), *Placed))
      continue;
    // A local stranger may be hidden, or may only share a name with an import.
    Entry.DefinedUnseen |= Placed->Binding != PlacedSymbol::Local;
    // A sanitizer defines library functions, weakly or as aliases of its own.
    if (!ToolchainCode.contains(keyOf(Placed->Address)) &&
        !(HasSanitizer && Placed->Binding == PlacedSymbol::Weak &&
          isReplaceable(Placed->Name)))
      Strangers.push_back(Placed->Name);
  }
  if (Strangers.empty())
    return;
  Images[Index].HasUnseenObjects = true;
  Out.Unseen.push_back(
      {UnseenCode::Object, describeStrangers(std::move(Strangers), File.Path)});
}
