//===- LinkSymbols.cpp - Binds names and makes symbols --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Linker.h"
#include "llvm/Support/SaveAndRestore.h"
#include "llvm/Support/StringSaver.h"
#include <numeric>

using namespace llvm;
using namespace pta;

/// A longer chain of aliases is taken for a cycle.
static constexpr unsigned MaxAliasDepth = 1000;

static Reference operator+(Reference Base, int32_t Addend) {
  return {Base.Symbol, addOffsets(Base.Addend, Addend)};
}

SymbolId Linker::addSymbol(Origin From) {
  const LinkedUnit &Owner = Units[From.UnitIndex];
  SymbolId Id = Out.Symbols.add(factsOf(From));
  Kept.Origins.add(From);
  Symbol &Global = Out.Symbols[Id];
  Global.Flags &= ~Symbol::Exported;
  Global.Target = SymbolId::None;
  Out.HasOptimizedCode |= Global.is(Symbol::Optimized);
  remap(Global.Record, Owner.Records);
  remap(Global.Where.File, Owner.Files);
  return Id;
}

bool Linker::isCyclic(StringRef Alias) {
  if (AliasDepth > MaxAliasDepth && !CyclicAlias)
    CyclicAlias = Alias;
  return CyclicAlias.has_value();
}

/// What an alias or ifunc names: its own unit's definition, even if that lost.
Reference Linker::targetOf(Origin From) {
  SaveAndRestore Deeper(AliasDepth, AliasDepth + 1);
  if (isCyclic(factsOf(From).Name))
    return {Program::External};
  Origin Target = {From.UnitIndex, factsOf(From).Target};
  Symbol::LinkageKind Linkage = factsOf(Target).Linkage;
  if (Linkage == Symbol::Undefined || Linkage == Symbol::Available)
    return bind(Units[From.UnitIndex].Slots[Target.Id]);
  return definitionOf(Target);
}

Reference Linker::definitionOf(Origin From) {
  const Symbol &Global = factsOf(From);
  if (Global.Form == Symbol::Alias)
    return targetOf(From) + Global.Addend;
  SymbolId &Id = Units[From.UnitIndex].Definitions[From.Id];
  if (Id != SymbolId::None)
    return {Id};
  Id = addSymbol(From);
  if (Global.Form == Symbol::IFunc) {
    SymbolId Resolver = targetOf(From).Symbol;
    Out.Symbols[Id].Target = Resolver;
    Out.Symbols[Resolver].Flags |= Symbol::Initializer;
  }
  return {Id};
}

/// The one symbol of a name whose definition has no facts, whichever image
/// asks.
SymbolId Linker::undefinedSymbol(SlotId Asker) {
  const Slot *Best = &Slots[Asker];
  bool ExistsUnseen = false;
  for (SlotId Id = Best->First; Id != SlotId::None; Id = Slots[Id].Next) {
    const Slot &Entry = Slots[Id];
    if (Entry.UnseenSymbol != SymbolId::None)
      return Entry.UnseenSymbol;
    if (Entry.Rank == Slot::Available || Best->Rank == Slot::Unmentioned)
      Best = &Entry;
    ExistsUnseen |= Entry.DefinedUnseen || Entry.Imported ||
                    Images[Entry.Image].Form == Image::Loose;
  }
  if (Best->Rank == Slot::Unmentioned)
    return Program::External;

  SymbolId Id = Slots[Asker].UnseenSymbol = addSymbol(Best->Chosen);
  Symbol &Global = Out.Symbols[Id];
  Global.Name = Best->Name;
  // An available function that no image asks for was inlined everywhere.
  bool UsesCopy =
      Global.Linkage == Symbol::Available &&
      (Global.Form == Symbol::Function
           ? !ExistsUnseen
           : Global.Form == Symbol::Variable &&
                 (Global.is(Symbol::Constant) || Global.is(Symbol::VTable)));
  if (!UsesCopy) {
    Global.Linkage = Symbol::Undefined;
    Global.EncodedBody = {};
    Global.Flags &= ~(Symbol::Unextracted | Symbol::Coroutine);
    if (Global.Form != Symbol::Variable)
      Global.Form = Symbol::Function;
    if (isAbsent(Best->First))
      Kept.Absent.insert(Id);
  }
  return Id;
}

/// What a slot that defines its name defines it as.
Reference Linker::definitionOf(SlotId Id) {
  const Slot &Entry = Slots[Id];
  if (Entry.hasFacts())
    return definitionOf(Entry.Chosen);
  if (Entry.SameAs == SlotId::None)
    return {undefinedSymbol(Id)};
  SaveAndRestore Deeper(AliasDepth, AliasDepth + 1);
  if (isCyclic(Entry.Name))
    return {Program::External};
  // The loader has chosen a version already, and does not look again.
  return Entry.Name.contains('@') ? definitionOf(Entry.SameAs)
                                  : bind(Entry.SameAs) + Entry.Addend;
}

/// What a name means in an image. The loader takes the first export, but is not
/// asked about a definition that the linker has bound already.
Reference Linker::bind(SlotId Id) {
  Slot &Entry = Slots[Id];
  if (Entry.Bound.Symbol != SymbolId::None)
    return Entry.Bound;
  SlotId Definer = Entry.defines() && !(Entry.Exported && Entry.Imported)
                       ? Id
                       : exporterFor(Id);
  Entry.Definer = Definer;
  Entry.Bound = Definer == SlotId::None ? Reference{undefinedSymbol(Id)}
                                        : definitionOf(Definer);
  return Entry.Bound;
}

void Linker::bindMention(Origin From) {
  LinkedUnit &Owner = Units[From.UnitIndex];
  SlotId Id = Owner.Slots[From.Id];
  if (Id == SlotId::None) {
    Owner.Symbols[From.Id] = definitionOf(From);
    return;
  }

  const Slot &Entry = Slots[Id];
  const Symbol &Global = factsOf(From);
  Reference Bound = bind(Id), Other = Bound;
  const Slot &Definer =
      Entry.Definer == SlotId::None ? Entry : Slots[Entry.Definer];
  if (Entry.Wrapper != SlotId::None) {
    // Only lld wraps the references of the object that has the definition.
    Other = bind(Entry.Wrapper);
    if (Entry.SurelyWrapped && !Global.isDefined())
      Bound = Other;
  } else if (Definer.hasFacts() && Definer.SameAs != SlotId::None) {
    Other = bind(Definer.SameAs) + Definer.Addend;
  } else if (Entry.Rank == Slot::Strong && Global.Linkage == Symbol::Strong) {
    // The compiler may have inlined a strong definition that then lost.
    Other = definitionOf(From);
  } else if (auto Weak = Displaced.find(Id); Weak != Displaced.end()) {
    Other = definitionOf(Weak->second);
  } else if (SlotId Near = localExporterFor(Id); Near != SlotId::None) {
    Other = definitionOf(Near);
  }
  Owner.Symbols[From.Id] = Bound;
  if (Other != Bound)
    Owner.Alternatives[From.Id] = Other;
  Owner.MentionsAbsent |=
      Global.is(Symbol::MayBeAbsent) && Kept.Absent.contains(Bound.Symbol);
}

Error Linker::bindSymbols() {
  size_t Estimate = Slots.size() + Slots.size() / 2 + 1;
  Out.Symbols.reserve(Estimate);
  Out.Symbols.add({.Name = "<external>"});
  Kept.Origins.add({0, SymbolId::None});

  for (uint32_t UnitIndex : seq<uint32_t>(Units.size()))
    for (SymbolId Id : Units[UnitIndex].Facts.Symbols.ids())
      bindMention({UnitIndex, Id});
  // `dlsym` can find a definition even if every reference goes elsewhere.
  for (SlotId Id : Slots.ids())
    if (Slots[Id].hasFacts() || Slots[Id].SameAs != SlotId::None) {
      Reference Bound = bind(Id);
      Slots[Id].Own = (Slots[Id].Synthetic ? Bound : definitionOf(Id)).Symbol;
    }
  Kept.Bodies.resize(Out.Symbols.size());
  if (CyclicAlias)
    return createStringError("the alias '" + *CyclicAlias +
                             "' is defined in terms of itself");
  return Error::success();
}

void Linker::mergeUses() {
  auto Merge = [&](SymbolId Id, uint32_t Flags,
                   std::optional<SourceType> Declared) {
    if (Id == SymbolId::None || Id == Program::External)
      return;
    Symbol &Global = Out.Symbols[Id];
    Global.Flags |= Flags;
    if (Declared && Declared != Global.Type.Source)
      Global.Flags |= Symbol::AddressCast;
  };
  for (const Slot &Entry : Slots) {
    SymbolId Bound = Entry.Bound.Symbol;
    if (Bound == SymbolId::None)
      continue;
    Merge(Bound, Entry.UseFlags, Entry.Declared);
    if (Entry.Required || Out.Symbols[Bound].isDefined())
      Out.Symbols[Bound].Flags &= ~Symbol::MayBeAbsent;
    if (Entry.Wrapper != SlotId::None)
      Merge(Slots[Entry.Wrapper].Bound.Symbol, Entry.UseFlags, Entry.Declared);
    if (Entry.hasFacts() && Entry.Hidden &&
        Out.Symbols[Entry.Own].Name == Entry.Name)
      Out.Symbols[Entry.Own].Flags |= Symbol::Hidden;
  }
  for (const LinkedUnit &From : Units) {
    for (auto [Id, Other] : From.Alternatives) {
      const Slot &Entry = Slots[From.Slots[Id]];
      Merge(Other.Symbol, Entry.UseFlags, Entry.Declared);
    }
    for (SymbolId Id : From.Slots.ids())
      if (From.Slots[Id] == SlotId::None) {
        const Symbol &Local = From.Facts.Symbols[Id];
        Merge(From.Symbols[Id].Symbol, Local.Flags & UseFlags,
              declaredType(Local));
      }
  }
}

/// The linker defines `__start_X` and `__stop_X` as the bounds of section X.
void Linker::makeSections() {
  DenseMap<StringRef, SmallVector<SymbolId, 0>> Sections;
  for (SymbolId Id : Out.Symbols.ids()) {
    const Symbol &Global = Out.Symbols[Id];
    if (Global.Form == Symbol::Variable && Global.isDefined() &&
        !Global.SectionName.empty())
      Sections[Global.SectionName].push_back(Id);
  }
  if (Sections.empty())
    return;

  for (SymbolId Id : Out.Symbols.ids()) {
    Symbol &Bound = Out.Symbols[Id];
    StringRef Name = Bound.Name;
    if (Bound.isDefined() ||
        !(Name.consume_front("__start_") || Name.consume_front("__stop_")))
      continue;
    auto Section = Sections.find(Name);
    if (Section == Sections.end())
      continue;
    Bound = {.Name = Bound.Name,
             .Form = Symbol::Section,
             .Linkage = Symbol::Strong,
             .Flags = Symbol::Hidden | (Bound.Flags & Symbol::UsedByName),
             .SectionName = Name};
    Body Contents;
    for (SymbolId Entry : Section->second) {
      Contents.Pointees.push_back({0, Entry});
      Bound.Size = std::gcd(Bound.Size, Out.Symbols[Entry].Size);
    }
    if (any_of(Images, [](const Image &File) { return File.HasUnseenObjects; }))
      Contents.Pointees.push_back({0, Program::External});
    Kept.keep(Id, std::move(Contents));
  }
}

void Linker::makeNamesUnique() {
  // For each name that no global has, the last suffix given out.
  DenseMap<CachedHashStringRef, unsigned> Taken;
  Taken[hashed(Out.Symbols[Program::External].Name)];
  std::vector<SymbolId> Clashing;
  for (SymbolId Id : drop_begin(Out.Symbols.ids())) {
    auto [UnitIndex, Own] = Kept.Origins[Id];
    SlotId Entry = Units[UnitIndex].Slots[Own];
    if (Entry != SlotId::None && Kept.symbolOf(Slots[Entry].First) == Id)
      continue;
    CachedHashStringRef Name = hashed(Out.Symbols[Id].Name);
    SymbolId Holder = Kept.lookup(Name);
    if (Holder != Id &&
        (Holder != SymbolId::None || !Taken.try_emplace(Name).second))
      Clashing.push_back(Id);
  }

  StringSaver Text(Kept.Text);
  for (SymbolId Id : Clashing) {
    StringRef &Name = Out.Symbols[Id].Name;
    CachedHashStringRef Stem = hashed(Name), Unique = Stem;
    do
      Unique = hashed(Text.save(Stem.val() + "." + Twine(++Taken[Stem])));
    while (Kept.Names.contains(Unique) || !Taken.try_emplace(Unique).second);
    Name = Unique.val();
  }
}
