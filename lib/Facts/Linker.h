//===- Linker.h - The working state of linking ----------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// A slot is one global name in one image. Linking fills the slots from the
/// units and from what the linker recorded, binds each slot as the loader
/// would, and makes a symbol for each definition that is used. Where the
/// evidence allows two bindings, a mention gets the second as its alternative,
/// and bodies use both.
//===----------------------------------------------------------------------===//

#ifndef PTA_LIB_FACTS_LINKER_H
#define PTA_LIB_FACTS_LINKER_H

#include "pta/Facts/Program.h"
#include "llvm/ADT/CachedHashString.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/Support/xxhash.h"
#include <optional>

namespace pta {

enum class SlotId : uint32_t { None = ~0U - 2 };

/// The flags that any mention of a symbol may add to it.
inline constexpr uint32_t UseFlags =
    Symbol::AddressCast | Symbol::UsedByName | Symbol::Initializer;

/// Only a function has a type: an alias has its target's.
inline std::optional<SourceType> declaredType(const Symbol &Mention) {
  if (Mention.Form != Symbol::Function)
    return std::nullopt;
  return Mention.Type.Source;
}

/// The address `&Symbol + Addend`.
struct Reference {
  SymbolId Symbol = SymbolId::None;
  int32_t Addend = 0;

  bool operator==(const Reference &) const = default;
};

/// Wraps around, as addresses do.
inline int32_t addOffsets(int32_t First, int32_t Second) {
  return int32_t(uint32_t(First) + uint32_t(Second));
}

inline llvm::CachedHashStringRef hashed(llvm::StringRef Name) {
  return {Name, uint32_t(llvm::xxh3_64bits(Name))};
}

/// A hash as a key: unlike a bare one, it is never a key that DenseMap
/// reserves.
using HashKey = std::pair<uint64_t, unsigned>;
template <typename Hash> HashKey keyOf(Hash Value) {
  return {uint64_t(Value), 0};
}

/// A unit, and the program's id for each of its own.
struct LinkedUnit {
  Unit Facts;
  uint32_t Image = 0;
  bool IsArchived = false;
  bool MentionsAbsent = false;
  Table<SymbolId, Reference> Symbols = {};
  llvm::DenseMap<SymbolId, Reference> Alternatives{};
  Table<RecordId, RecordId> Records = {};
  Table<MemberId, MemberId> Members = {};
  Table<FileId, FileId> Files = {};

  /// Only while linking.
  Table<SymbolId, uint32_t> Hashes = {};
  Table<SymbolId, SlotId> Slots = {};
  Table<SymbolId, SymbolId> Definitions = {};

  llvm::CachedHashStringRef nameOf(SymbolId Id) const {
    return {Facts.Symbols[Id].Name, Hashes[Id]};
  }
};

template <typename Id> void remap(Id &Value, const Table<Id, Id> &To) {
  if (Value != Id::None)
    Value = To[Value];
}

struct Slot {
  /// In rising order of precedence.
  enum Strength : uint8_t { Unmentioned, Undefined, Available, Weak, Strong };

  llvm::StringRef Name;
  uint32_t Image = 0;
  SlotId First = SlotId::None; ///< Of this name, in the order of images.
  SlotId Next = SlotId::None;
  Program::Origin Chosen = {0, SymbolId::None};
  Strength Rank = Unmentioned;
  bool Hidden = false;
  bool Synthetic = false;
  bool Required = false; ///< Some mention is not a weak reference.
  bool LookedUp = false; ///< Named in text, as for `dlsym`, and not declared.
  bool Exported = false;
  bool Imported = false;
  bool DefinedUnseen = false; ///< Code without facts has the definition.
  bool Placed = false;        ///< The symbol table has a definition.
  bool HasVersions = false;   ///< Each is exported by a slot `name@version`.
  uint32_t UseFlags = 0;
  std::optional<SourceType> Declared = {}; ///< By the first that has a type.
  /// The linker made this name stand for another, which lies at an offset.
  SlotId SameAs = SlotId::None;
  int32_t Addend = 0;
  /// `--wrap` sends references to this slot, or may do so.
  SlotId Wrapper = SlotId::None;
  bool SurelyWrapped = false;

  SlotId Definer = SlotId::None; ///< Of Bound, if any slot defines it.
  Reference Bound = {};          ///< What the name means in this image.
  SymbolId Own = SymbolId::None; ///< What this image defines it as.
  SymbolId UnseenSymbol = SymbolId::None; ///< Set in one slot of a name.

  bool hasFacts() const { return Rank >= Weak && !DefinedUnseen; }
  bool defines() const {
    return Rank >= Weak || DefinedUnseen || SameAs != SlotId::None;
  }
};

struct Program::Details {
  std::vector<std::shared_ptr<void>> Buffers;
  llvm::BumpPtrAllocator Text;
  std::vector<LinkedUnit> Units;
  llvm::DenseMap<llvm::CachedHashStringRef, SlotId> Names;
  Table<SlotId, Slot> Slots;
  Table<SymbolId, Origin> Origins;
  llvm::DenseMap<HashKey, const Class *> Classes;
  llvm::DenseSet<SymbolId> Absent; ///< Null addresses, which no body keeps.

  Table<SymbolId, const Body *> Bodies;
  llvm::SpecificBumpPtrAllocator<Body> BodyStorage;
  const Body Empty = {};
  std::string Damage; ///< Of the first damaged body.

  /// The symbol that keeps the name, or None.
  SymbolId symbolOf(SlotId First) const;
  SymbolId lookup(llvm::CachedHashStringRef Name) const;
  const Body &keep(SymbolId Id, Body Contents);
};

class Linker {
public:
  Linker(Program &Output, LinkInput Input);

  llvm::Error run(const LinkOptions &Options);

private:
  using Origin = Program::Origin;

  // LinkTypes.cpp
  llvm::Error linkTypes();
  void linkRecords(LinkedUnit &From,
                   llvm::DenseMap<std::pair<uint64_t, uint64_t>, RecordId> &);
  void forgetCastTypes();

  // LinkSlots.cpp
  void fillSlots();
  SlotId findSlot(llvm::CachedHashStringRef Name, uint32_t Image) const;
  SlotId addSlot(llvm::CachedHashStringRef Name, uint32_t Image);
  void mention(uint32_t UnitIndex, SymbolId Id);
  void followWrapping(uint32_t Image, uint32_t FirstSlot);

  // LinkLoader.cpp
  void noteDynamicSymbols(uint32_t Image);
  void addVersion(const DynamicSymbol &Export, uint32_t Image, SlotId Host);
  SlotId exportAt(SlotId Id, llvm::StringRef Wanted) const;
  SlotId exporterOf(SlotId First, llvm::StringRef Wanted) const;
  SlotId exporterFor(SlotId Asker) const;
  SlotId localExporterFor(SlotId Asker) const;
  bool isAbsent(SlotId First) const;
  void markImports(const Image &File, uint32_t Index);

  // LinkSymbolTable.cpp
  friend class SymbolTableChecker;
  void checkSymbolTable(uint32_t Image);

  // LinkSymbols.cpp
  llvm::Error bindSymbols();
  SymbolId addSymbol(Origin From);
  Reference definitionOf(Origin From);
  bool isCyclic(llvm::StringRef Alias);
  Reference targetOf(Origin From);
  Reference definitionOf(SlotId Id);
  SymbolId undefinedSymbol(SlotId Id);
  Reference bind(SlotId Id);
  void bindMention(Origin From);
  void mergeUses();
  void makeSections();
  void makeNamesUnique();

  // LinkRoots.cpp
  void markDefined(SymbolId Id, Symbol::Flag Flag);
  void markUsesByName();
  void addExportRoots();
  llvm::Error findRoots(const LinkOptions &Options);
  llvm::Error addMatchingRoots(llvm::ArrayRef<std::string> Patterns,
                               RootKind Kind);
  void addRoot(SymbolId Id, RootKind Kind);

  // LinkTests.cpp
  void findTests();

  const Symbol &factsOf(Origin From) const {
    return Units[From.UnitIndex].Facts.Symbols[From.Id];
  }

  Program &Out;
  Program::Details &Kept;
  std::vector<LinkedUnit> &Units;
  Table<SlotId, Slot> &Slots;
  std::vector<Image> Images;
  /// The version that a slot is exported with, or else is imported with.
  llvm::DenseMap<SlotId, llvm::StringRef> Versions;
  /// Weak definitions that the linker may or may not have replaced.
  llvm::DenseMap<SlotId, Origin> Displaced;
  bool HasExecutable = false;
  bool LacksLibrary = false;
  std::vector<bool> IsRoot; ///< By symbol.
  unsigned AliasDepth = 0;
  std::optional<llvm::StringRef> CyclicAlias;
};

} // namespace pta

#endif // PTA_LIB_FACTS_LINKER_H
