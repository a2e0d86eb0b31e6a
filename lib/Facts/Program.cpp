//===- Program.cpp - Questions about a linked program ---------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Linker.h"
#include "pta/Facts/Encoding.h"

using namespace llvm;
using namespace pta;

Program::Program() : Linked(std::make_unique<Details>()) {}
Program::Program(Program &&) noexcept = default;
Program &Program::operator=(Program &&) noexcept = default;
Program::~Program() = default;

SymbolId Program::Details::symbolOf(SlotId First) const {
  for (SlotId Id = First; Id != SlotId::None; Id = Slots[Id].Next)
    if (Slots[Id].Bound.Symbol != SymbolId::None)
      return Slots[Id].Bound.Symbol;
  return SymbolId::None;
}

SymbolId Program::Details::lookup(CachedHashStringRef Name) const {
  auto Entry = Names.find(Name);
  return Entry == Names.end() ? SymbolId::None : symbolOf(Entry->second);
}

const Body &Program::Details::keep(SymbolId Id, Body Contents) {
  Bodies[Id] = new (BodyStorage.Allocate()) Body(std::move(Contents));
  return *Bodies[Id];
}

SymbolId Program::lookup(StringRef Name) const {
  return Linked->lookup(hashed(Name));
}

const Class *Program::findClass(ClassId Id) const {
  return Linked->Classes.lookup(keyOf(Id));
}

Program::Origin Program::originOf(SymbolId Id) const {
  return Linked->Origins[Id];
}

SymbolId Program::resolve(Origin Local) const {
  return Linked->Units[Local.UnitIndex].Symbols[Local.Id].Symbol;
}

/// Links the symbol of each item. An item whose symbol has an alternative gets
/// a copy at the end, so that the indexes of calls hold.
template <typename T>
static void linkSymbols(std::vector<T> &Items, SymbolId T::*Field,
                        const LinkedUnit &From, auto AddOffset) {
  auto Link = [&](T &Item, Reference To) {
    Item.*Field = To.Symbol;
    AddOffset(Item, To.Addend);
  };
  for (size_t Index : seq(Items.size())) {
    SymbolId Own = Items[Index].*Field;
    if (Own == SymbolId::None)
      continue;
    if (auto Other = From.Alternatives.find(Own);
        Other != From.Alternatives.end())
      Link(Items.emplace_back(T(Items[Index])), Other->second);
    Link(Items[Index], From.Symbols[Own]);
  }
}

static void linkBody(Body &Contents, const LinkedUnit &From, bool FromSource) {
  for (Constraint &Statement : Contents.Constraints) {
    remap(Statement.At.Member, From.Members);
    remap(Statement.Record, From.Records);
    remap(Statement.Where.File, From.Files);
  }
  for (Call &Site : Contents.Calls) {
    remap(Site.Where.File, From.Files);
    if (!FromSource)
      Site.Type.Source = SourceType::Unknown;
  }

  linkSymbols(Contents.Constraints, &Constraint::Symbol, From,
              [](Constraint &Statement, int32_t Addend) {
                Statement.At.Offset = addOffsets(Statement.At.Offset, Addend);
              });
  linkSymbols(Contents.Calls, &Call::Callee, From, [](Call &, int32_t) {});
  size_t NumPointees = Contents.Pointees.size();
  linkSymbols(Contents.Pointees, &Pointee::Target, From,
              [](Pointee &Word, int32_t Addend) {
                Word.Addend = addOffsets(Word.Addend, Addend);
              });
  if (Contents.Pointees.size() != NumPointees)
    sort(Contents.Pointees, [](const Pointee &A, const Pointee &B) {
      return std::tie(A.Offset, A.Target, A.Addend) <
             std::tie(B.Offset, B.Target, B.Addend);
    });
}

/// A call of a null address does not happen, and the address points nowhere.
static void dropAbsent(Body &Contents, const DenseSet<SymbolId> &Absent) {
  auto Drop = [&](auto &Items, auto Field) {
    erase_if(Items,
             [&](const auto &Item) { return Absent.contains(Item.*Field); });
  };
  Drop(Contents.Constraints, &Constraint::Symbol);
  Drop(Contents.Calls, &Call::Callee);
  Drop(Contents.Pointees, &Pointee::Target);
}

const Body &Program::body(SymbolId Id) const {
  if (const Body *Known = Linked->Bodies[Id])
    return *Known;
  if (Symbols[Id].EncodedBody.empty())
    return Linked->Empty;

  const LinkedUnit &From = Linked->Units[originOf(Id).UnitIndex];
  Expected<Body> Contents = decodeBody(Symbols[Id].EncodedBody, From.Facts);
  if (!Contents) {
    std::string Why = toString(Contents.takeError());
    if (Linked->Damage.empty())
      Linked->Damage = (Why + " in '" + Symbols[Id].Name + "'").str();
    return Linked->keep(Id, Body());
  }
  linkBody(*Contents, From, FromSource);
  if (From.MentionsAbsent)
    dropAbsent(*Contents, Linked->Absent);
  return Linked->keep(Id, std::move(*Contents));
}

Error Program::takeError() const {
  if (Linked->Damage.empty())
    return Error::success();
  return createStringError(Twine(std::exchange(Linked->Damage, {})));
}
