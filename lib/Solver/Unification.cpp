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
  explicit Unification(const Program &Input)
      : Input(Input), Classes(Input.Symbols.size()), Outside(addClass()) {
    Classes[Outside].Contents = Outside;
  }

  void add(const Fragment &Code) override {
    Pointees.resize(Pointees.size() + Code.NumVars, ClassRef::None);
    for (const Constraint &Statement : Code.Statements)
      add(Statement);
  }
  void add(const Constraint &Statement) override;
  void install(VarId Object, SymbolId VTable, bool) override {
    unify(contentsOf(pointeeOf(Object)), classOf(VTable));
  }
  void settle() override {}
  uint64_t progress(const Call &Site) override;
  bool admits(const Call &Site, const Target &Candidate) override;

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

  const Program &Input;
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

void Unification::add(const Constraint &Statement) {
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

std::unique_ptr<Flow> pta::makeUnification(const Program &Input) {
  return std::make_unique<Unification>(Input);
}
