//===- LinkSlots.cpp - Chooses a definition for each name -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Within an image, a strong definition beats a weak one, which beats an
/// available copy; of equals, the first wins.
//===----------------------------------------------------------------------===//

#include "Linker.h"
#include "Threads.h"

using namespace llvm;
using namespace pta;

SlotId Linker::findSlot(CachedHashStringRef Name, uint32_t Image) const {
  auto Entry = Kept.Names.find(Name);
  SlotId Id = Entry == Kept.Names.end() ? SlotId::None : Entry->second;
  while (Id != SlotId::None && Slots[Id].Image != Image)
    Id = Slots[Id].Next;
  return Id;
}

SlotId Linker::addSlot(CachedHashStringRef Name, uint32_t Image) {
  SlotId New = SlotId(Slots.size());
  SlotId First = Kept.Names.try_emplace(Name, New).first->second;
  if (First != New) {
    // Images are filled in order, so this one's slot can only be the last.
    SlotId Last = First;
    while (Slots[Last].Next != SlotId::None)
      Last = Slots[Last].Next;
    if (Slots[Last].Image == Image)
      return Last;
    Slots[Last].Next = New;
  }
  return Slots.add({.Name = Name.val(), .Image = Image, .First = First});
}

static Slot::Strength strengthOf(Symbol::LinkageKind Linkage) {
  switch (Linkage) {
  case Symbol::Strong:
    return Slot::Strong;
  case Symbol::Weak:
    return Slot::Weak;
  case Symbol::Available:
    return Slot::Available;
  default:
    return Slot::Undefined;
  }
}

void Linker::mention(uint32_t UnitIndex, SymbolId Id) {
  LinkedUnit &From = Units[UnitIndex];
  const Symbol &Global = From.Facts.Symbols[Id];
  From.Slots[Id] = addSlot(From.nameOf(Id), From.Image);
  Slot &Entry = Slots[From.Slots[Id]];

  Slot::Strength Rank = strengthOf(Global.Linkage);
  if (Rank > Entry.Rank) {
    if (From.IsArchived && Entry.Rank == Slot::Weak)
      Displaced[From.Slots[Id]] = Entry.Chosen;
    Entry.Rank = Rank;
    Entry.Chosen = {UnitIndex, Id};
  }
  Entry.Hidden |= Global.is(Symbol::Hidden);
  Entry.Synthetic |= Global.is(Symbol::Synthetic);
  Entry.Required |= !Global.is(Symbol::MayBeAbsent);
  Entry.LookedUp |= Global.Form == Symbol::Function && !Global.Type.Shape;
  Entry.UseFlags |= Global.Flags & UseFlags;
  // Declaring a function with another type is a cast by other means.
  std::optional<SourceType> Declared = declaredType(Global);
  if (!Entry.Declared)
    Entry.Declared = Declared;
  else if (Declared && Declared != Entry.Declared)
    Entry.UseFlags |= Symbol::AddressCast;
}

/// No file records `--wrap=f`. It is certain if `__real_f` is used and never
/// defined, or if `f` is used and the linked image neither has nor imports it.
/// Otherwise a definition of `__wrap_f` only makes it possible.
void Linker::followWrapping(uint32_t Index, uint32_t FirstSlot) {
  for (uint32_t Wrapper : seq<uint32_t>(FirstSlot, Slots.size())) {
    StringRef Name = Slots[SlotId(Wrapper)].Name;
    if (!Name.consume_front("__wrap_") || !Slots[SlotId(Wrapper)].defines())
      continue;
    SlotId Real = findSlot(hashed(("__real_" + Name).str()), Index);
    SlotId Id = addSlot(hashed(Name), Index);
    Slot &Wrapped = Slots[Id];
    Wrapped.Wrapper = SlotId(Wrapper);
    Wrapped.SurelyWrapped = Images[Index].Form != Image::Loose &&
                            !Wrapped.defines() && !Wrapped.Imported;
    if (Real != SlotId::None && !Slots[Real].defines()) {
      Wrapped.SurelyWrapped = true;
      Slots[Real].SameAs = Id;
      // If nothing else mentions it, this is what describes it.
      if (Wrapped.Rank == Slot::Unmentioned) {
        Wrapped.Rank = Slots[Real].Rank;
        Wrapped.Chosen = Slots[Real].Chosen;
      }
    }
  }
}

void Linker::fillSlots() {
  size_t NumMentions = 0, MostMentions = 0;
  for (const LinkedUnit &From : Units) {
    NumMentions += From.Facts.Symbols.size();
    MostMentions = std::max(MostMentions, From.Facts.Symbols.size());
  }
  constexpr size_t MentionsWorthThreads = 30000;
  forEachIndex(Units.size(), NumMentions >= MentionsWorthThreads,
               [&](size_t Index) {
                 LinkedUnit &From = Units[Index];
                 size_t Count = From.Facts.Symbols.size();
                 From.Hashes.reserve(Count);
                 for (const Symbol &Global : From.Facts.Symbols)
                   From.Hashes.add(hashed(Global.Name).hash());
                 From.Slots.resize(Count, SlotId::None);
                 From.Definitions.resize(Count, SymbolId::None);
                 From.Symbols.resize(Count);
               });
  // Memory that is reserved and not touched costs nothing, unlike buckets.
  Slots.reserve(NumMentions);
  Kept.Names.reserve(MostMentions);

  uint32_t UnitIndex = 0;
  for (uint32_t Index : seq<uint32_t>(Images.size())) {
    uint32_t FirstSlot = Slots.size();
    for (; UnitIndex < Units.size() && Units[UnitIndex].Image == Index;
         ++UnitIndex)
      for (SymbolId Id : Units[UnitIndex].Facts.Symbols.ids())
        if (factsOf({UnitIndex, Id}).Linkage != Symbol::Local)
          mention(UnitIndex, Id);

    checkSymbolTable(Index);
    for (StringRef Name : Images[Index].UnseenDefinitions) {
      Slot &Entry = Slots[addSlot(hashed(Name), Index)];
      Entry.DefinedUnseen = Entry.Rank != Slot::Strong;
    }
    noteDynamicSymbols(Index);
    if (!Images[Index].Units.empty())
      followWrapping(Index, FirstSlot);
    bool IsLoose = Images[Index].Form == Image::Loose;
    for (Slot &Entry : drop_begin(Slots, FirstSlot))
      if (Entry.Synthetic || (IsLoose && !Entry.Hidden)) {
        Entry.Exported = Entry.defines();
        Entry.Imported = true;
      }
  }
}
