//===- BDDLayout.cpp - Physical domains and the order of variables --------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// What `.bddvarorder` leaves open is chosen so:
/// - Copies of a domain are interleaved, and so are domains that a rule
/// compares.
///   Equality, order and addition then take a few nodes for each bit.
/// - A relation is taken to map its first columns to sets of its last, and sets
/// are
///   shared only if they lie near the leaves. So domains are sorted by how late
///   they stand in the relations that rules derive, above all the recursive
///   ones.
//===----------------------------------------------------------------------===//

#include "BDDLayout.h"
#include "llvm/ADT/IntEqClasses.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace pta::datalog {
namespace {

/// For each domain, its mean position among columns, from 0 to 1.
Table<DomainId, double> measureLateness(const Program &Prog) {
  Table<DomainId, double> Sum(Prog.Domains.size(), 0.0);
  Table<DomainId, double> Weights(Prog.Domains.size(), 1.0);
  for (const Stratum &S : Prog.Strata)
    for (RuleId Id : S.Rules) {
      const Rule &R = Prog.Rules[Id];
      bool IsRecursive = any_of(R.Body, [&](const Literal &L) {
        return is_contained(S.Relations, L.Relation);
      });
      const auto &Attributes = Prog.Relations[R.Head.Relation].Attributes;
      if (Attributes.size() < 2 || R.Body.empty())
        continue;
      double Weight = IsRecursive ? 100 : 10;
      for (auto [Column, A] : enumerate(Attributes)) {
        Sum[A.Domain] += Weight * Column / (Attributes.size() - 1);
        Weights[A.Domain] += Weight;
      }
    }
  for (DomainId Id : Prog.Domains.ids())
    Sum[Id] /= Weights[Id];
  return Sum;
}

IntEqClasses findComparedDomains(const Program &Prog) {
  IntEqClasses Classes(Prog.Domains.size());
  for (const Rule &R : Prog.Rules)
    for (const Literal &L : R.Body)
      if (L.isComparison() && L.Terms[0].isVariable() &&
          L.Terms[1].isVariable())
        Classes.join(raw(R.Variables[L.Terms[0].Var].Domain),
                     raw(R.Variables[L.Terms[1].Var].Domain));
  Classes.compress();
  return Classes;
}

} // namespace

unsigned bitsOf(const Domain &Of) {
  return std::max(1U, Log2_64_Ceil(Of.Size));
}

Layout::Layout(const Program &Prog) : Copies(Prog.Domains.size()) {
  for (const Relation &R : Prog.Relations)
    placeColumns(R);
  for (const Rule &R : Prog.Rules) {
    SmallDenseMap<uint32_t, unsigned> Needed;
    for (const Variable &V : R.Variables) {
      unsigned Count = ++Needed[raw(V.Domain)];
      for (unsigned Index = 0; Copies[V.Domain].size() < Count; ++Index)
        slot({V.Domain, Index});
    }
  }

  std::vector<Group> Order = chooseOrder(Prog);
  for (auto [Number, Members] : enumerate(Order)) {
    for (SlotId Id : Members) {
      Slots[Id].Group = Number;
      Slots[Id].Levels.resize(bitsOf(Prog.Domains[Slots[Id].Name.Domain]));
    }
    for (unsigned Bit = 64; Bit--;)
      for (SlotId Id : Members)
        if (Bit < Slots[Id].Levels.size())
          Slots[Id].Levels[Bit] = LevelCount++;
  }
}

SlotId Layout::slot(PhysicalDomain Name) {
  for (SlotId Id : Copies[Name.Domain])
    if (Slots[Id].Name.Index == Name.Index)
      return Id;
  return Copies[Name.Domain].emplace_back(Slots.add({Name}));
}

/// As in bddbddb, a column that cannot have the slot that it asks for gets the
/// first free one.
void Layout::placeColumns(const Relation &Of) {
  auto &Taken = Columns.emplace_back();
  for (const Attribute &A : Of.Attributes) {
    SlotId Id = slot({A.Domain, A.Physical.value_or(0)});
    for (unsigned Index = 0; is_contained(Taken, Id); ++Index)
      Id = slot({A.Domain, Index});
    Taken.push_back(Id);
  }
}

std::vector<Layout::Group> Layout::chooseOrder(const Program &Prog) {
  std::vector<Group> Order;
  for (const auto &Names : Prog.Hints.Order)
    Order.push_back(map_to_vector<4>(
        Names, [&](PhysicalDomain Name) { return slot(Name); }));

  Table<DomainId, double> Lateness = measureLateness(Prog);
  IntEqClasses Compared = findComparedDomains(Prog);
  auto LastWith = [&](auto Predicate) {
    return find_if(reverse(Order), [&](const Group &Members) {
      return any_of(Members, Predicate);
    });
  };
  for (SlotId Id : Slots.ids()) {
    auto DomainOf = [&](SlotId S) { return Slots[S].Name.Domain; };
    DomainId Own = DomainOf(Id);
    if (LastWith([&](SlotId S) { return S == Id; }) != Order.rend())
      continue;
    auto Home = LastWith([&](SlotId S) { return DomainOf(S) == Own; });
    if (Home == Order.rend())
      Home = LastWith([&](SlotId S) {
        return Compared[raw(DomainOf(S))] == Compared[raw(Own)];
      });
    if (Home != Order.rend()) {
      Home->push_back(Id);
      continue;
    }
    auto Later = find_if(Order, [&](const Group &Members) {
      return Lateness[DomainOf(Members.front())] > Lateness[Own];
    });
    Order.insert(Later, Group{Id});
  }
  return Order;
}

std::vector<Diagram::Level> Layout::levelsOf(RelationId Id) const {
  std::vector<Diagram::Level> Bits;
  for (auto [Column, S] : enumerate(Columns[Id]))
    for (unsigned Bit : seq<unsigned>(Slots[S].Levels.size()))
      Bits.push_back({unsigned(Column), Bit});
  sort(Bits, [&](Diagram::Level A, Diagram::Level B) {
    return levelOf(Id, A) < levelOf(Id, B);
  });
  return Bits;
}

} // namespace pta::datalog
