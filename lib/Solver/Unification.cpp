//===- Unification.cpp - Steensgaard's analysis ---------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Locations form classes, and all that one class holds is one class
/// (Steensgaard 1996). With [v] for the class that v points to:
///
///   v = &g     [v] = g          v = *p    [v] = contents [p]
///   v = p + k  [v] = [p]        *p = v    [v] = contents [p]
///
/// Fields are not told apart, so no pun can hide anything. All that unseen code
/// has is one class, which holds itself.
//===----------------------------------------------------------------------===//

#include "Flow.h"

using namespace llvm;
using namespace pta;

namespace {

class Unification final : public Flow {
public:
  Unification(const Program &Input, bool Logs)
      : Input(Input), Logs(Logs), Classes(Input.Symbols.size()),
        Outside(addClass()) {
    Classes[Outside].Contents = Outside;
  }

  void add(const Fragment &Code) override {
    Pointees.resize(Pointees.size() + Code.NumVars, ClassRef::None);
    for (const Constraint &Statement : Code.Statements)
      join(Statement, Logs ? Step::of(Statement, Code.Owner) : Step());
  }
  void join(const Constraint &Statement, const Step &Cause) override;
  void install(VarId Object, const Step &Construction, bool) override {
    if (Logs)
      Log.emplace_back(
          Constraint{.At = {.Base = Object}, .Symbol = Construction.Subject},
          Construction);
    unify(contentsOf(pointeeOf(Object)), ClassRef(Construction.Subject));
  }
  void settle() override {}
  uint64_t progress(const Call &Site) override;
  bool admits(const Call &Site, const Target &Candidate) override;
  std::vector<Step> explain(const Call &Site, const Target &Candidate) override;

private:
  /// The first are those of the symbols.
  enum class ClassRef : uint32_t { None = ~0U };
  struct Class {
    ClassRef Parent = ClassRef::None, Contents = ClassRef::None;
    uint32_t Size = 1;
  };

  ClassRef addClass() { return Classes.add({}); }
  ClassRef find(ClassRef Id);
  ClassRef classOf(SymbolId Id) { return find(ClassRef(Id)); }
  ClassRef pointeeOf(VarId Id);
  ClassRef contentsOf(ClassRef Id);
  void unify(ClassRef Left, ClassRef Right);
  void point(VarId Id, ClassRef To);
  ClassRef functionsAt(const Call &Site);

  /// A variable, a symbol, or what a class holds.
  enum TermKind : uint8_t { OfVariable, OfSymbol, OfContents };
  uint64_t contentsTerm(ClassRef Holder) { return pairKey(OfContents, Holder); }
  std::pair<uint64_t, uint64_t> termsOf(const Constraint &Statement);

  const Program &Input;
  const bool Logs;
  std::vector<std::pair<Constraint, Step>> Log;
  Table<ClassRef, Class> Classes;
  Table<VarId, ClassRef> Pointees;
  const ClassRef Outside;
};

} // namespace

Unification::ClassRef Unification::find(ClassRef Id) {
  ClassRef Root = Id;
  while (Classes[Root].Parent != ClassRef::None)
    Root = Classes[Root].Parent;
  while (Id != Root)
    Id = std::exchange(Classes[Id].Parent, Root);
  return Root;
}

Unification::ClassRef Unification::pointeeOf(VarId Id) {
  if (Id == VarId::None)
    return addClass();
  return Pointees[Id] =
             Pointees[Id] == ClassRef::None ? addClass() : find(Pointees[Id]);
}

Unification::ClassRef Unification::contentsOf(ClassRef Id) {
  ClassRef Held = Classes[Id].Contents;
  Held = Held == ClassRef::None ? addClass() : find(Held);
  return Classes[Id].Contents = Held;
}

void Unification::unify(ClassRef Left, ClassRef Right) {
  while (Left != ClassRef::None && Right != ClassRef::None &&
         (Left = find(Left)) != (Right = find(Right))) {
    if (Classes[Left].Size < Classes[Right].Size)
      std::swap(Left, Right);
    Class &Kept = Classes[Left], &Gone = Classes[Right];
    Gone.Parent = Left;
    Kept.Size += Gone.Size;
    Left = Kept.Contents;
    Right = Gone.Contents;
    if (Left == ClassRef::None)
      Kept.Contents = Right;
  }
}

void Unification::point(VarId Id, ClassRef To) {
  if (Pointees[Id] == ClassRef::None)
    Pointees[Id] = To;
  else
    unify(Pointees[Id], To);
}

void Unification::join(const Constraint &Statement, const Step &Cause) {
  if (Logs)
    Log.emplace_back(Statement, Cause);
  switch (Statement.Op) {
  case Constraint::Address:
    // Text would join all that is ever given a message.
    if (const Symbol &Global = Input.Symbols[Statement.Symbol];
        Global.Form == Symbol::Variable && Global.isDefined() &&
        Global.is(Symbol::Constant) && Global.SectionName.empty() &&
        Input.body(Statement.Symbol).Pointees.empty())
      return;
    return point(Statement.Value, classOf(Statement.Symbol));
  case Constraint::Stack:
  case Constraint::Heap:
    return;
  case Constraint::Move:
  case Constraint::Cast:
    return point(Statement.Value, pointeeOf(Statement.At.Base));
  case Constraint::Load:
  case Constraint::Store:
  case Constraint::SetVTable:
    return point(Statement.Value, contentsOf(pointeeOf(Statement.At.Base)));
  case Constraint::Unknown:
  case Constraint::Library:
  case Constraint::Escape:
    return point(Statement.Value, Outside);
  }
}

Unification::ClassRef Unification::functionsAt(const Call &Site) {
  if (Site.Form == Call::Member && Site.NonVirtual != VarId::None)
    return pointeeOf(Site.NonVirtual);
  ClassRef Pointee = pointeeOf(Site.Pointer);
  return Site.hasReceiver() ? contentsOf(contentsOf(Pointee)) : Pointee;
}

uint64_t Unification::progress(const Call &Site) {
  ClassRef VTables = contentsOf(pointeeOf(Site.Pointer));
  ClassRef Functions = functionsAt(Site);
  return uint64_t(Classes[VTables].Size) + Classes[Functions].Size;
}

bool Unification::admits(const Call &Site, const Target &Candidate) {
  return Candidate.VTable == SymbolId::None
             ? classOf(Candidate.Callee) == functionsAt(Site)
             : classOf(Candidate.VTable) == contentsOf(pointeeOf(Site.Pointer));
}

std::pair<uint64_t, uint64_t>
Unification::termsOf(const Constraint &Statement) {
  uint64_t Value = pairKey(OfVariable, Statement.Value);
  VarId Base = Statement.At.Base;
  if (Statement.Symbol != SymbolId::None)
    return {pairKey(OfSymbol, Statement.Symbol),
            Base == VarId::None ? Value : contentsTerm(pointeeOf(Base))};
  if (Base == VarId::None) {
    bool IsNew =
        Statement.Op == Constraint::Stack || Statement.Op == Constraint::Heap;
    return {Value, IsNew ? Value : contentsTerm(find(Outside))};
  }
  bool Moves =
      Statement.Op == Constraint::Move || Statement.Op == Constraint::Cast;
  return {Value,
          Moves ? pairKey(OfVariable, Base) : contentsTerm(pointeeOf(Base))};
}

/// Each statement makes two terms equal, so it may be taken in either
/// direction.
std::vector<Step> Unification::explain(const Call &Site,
                                       const Target &Candidate) {
  DenseMap<uint64_t, SmallVector<std::pair<uint64_t, const Step *>, 2>> Equal;
  for (const auto &[Statement, Cause] : Log) {
    auto [Left, Right] = termsOf(Statement);
    Equal[Left].emplace_back(Right, &Cause);
    Equal[Right].emplace_back(Left, &Cause);
  }
  bool ByClass = Candidate.VTable != SymbolId::None;
  VarId Holder = Site.hasReceiver() ? Site.NonVirtual : Site.Pointer;
  uint64_t End = ByClass ? contentsTerm(pointeeOf(Site.Pointer))
                 : Holder == VarId::None
                     ? contentsTerm(contentsOf(pointeeOf(Site.Pointer)))
                     : pairKey(OfVariable, Holder);
  DenseMap<uint64_t, std::pair<uint64_t, const Step *>> Toward{
      {End, {End, nullptr}}};
  std::vector<uint64_t> Queue{End};
  for (size_t Next = 0; Next != Queue.size(); ++Next)
    for (auto [Other, Cause] : Equal[Queue[Next]])
      if (Toward.try_emplace(Other, Queue[Next], Cause).second)
        Queue.push_back(Other);
  std::vector<Step> Steps;
  for (auto At = Toward.lookup(
           pairKey(OfSymbol, ByClass ? Candidate.VTable : Candidate.Callee));
       At.second; At = Toward.lookup(At.first))
    Steps.push_back(*At.second);
  if (ByClass && !Steps.empty())
    Steps.push_back({Step::Mix});
  return Steps;
}

std::unique_ptr<Flow> pta::makeUnification(const Program &Input, bool Logs) {
  return std::make_unique<Unification>(Input, Logs);
}
