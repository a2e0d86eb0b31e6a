//===- Plan.cpp - The order in which rules are evaluated ------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Each atom is tried as the first, and the order is completed greedily with
/// the atom that multiplies the bindings least. The cheapest order wins. Sizes
/// are estimated as in System R (Selinger et al., 1979), as if values were
/// uniform. A carried variable multiplies nothing, since its values travel as
/// one set.
//===----------------------------------------------------------------------===//

#include "pta/Datalog/Plan.h"
#include "pta/Datalog/Engine.h"
#include "llvm/ADT/SmallBitVector.h"

using namespace llvm;

namespace pta::datalog {
namespace {

/// What the engine knows about one atom's relation.
struct AtomSizes {
  double Tuples = 0;
  double Rows = 0;
  double FullTuples = 0;
  SmallVector<double, 4> Distinct; ///< For each column.
};

/// A prefix of an order.
struct Ordering {
  SmallVector<unsigned, 8> Positions;
  SmallBitVector Placed;
  /// How many values each variable has so far; 0 if it is not bound.
  SmallVector<double, 16> Distinct;
  VariableId Carried = VariableId::None;
  bool Shares = false;
  double Bindings = 1;
  double Cost = 0;

  bool knows(const Term &Each) const {
    return !Each.isVariable() || Distinct[raw(Each.Var)] > 0;
  }
  bool carries(const Term &Each) const {
    return Each.isVariable() && Each.Var == Carried;
  }
};

class Planner {
public:
  Planner(const Program &Prog, const Rule &Of, std::optional<unsigned> Delta,
          Engine &Store);

  Ordering cheapest() const;

private:
  VariableId carriable() const;
  double fanOut(const Ordering &SoFar, unsigned Position) const;
  void place(Ordering &SoFar, unsigned Position) const;
  void placeTests(Ordering &SoFar) const;
  void shareGathered(Ordering &SoFar) const;
  Ordering complete(std::optional<unsigned> First, VariableId Carried) const;

  const Rule &Of;
  std::optional<unsigned> Delta;
  SmallVector<unsigned, 8> Atoms;
  SmallVector<AtomSizes, 4> Sizes;
  SmallVector<unsigned, 16> Uses; ///< Of each variable.
  bool HasSets = false;
};

} // namespace

Planner::Planner(const Program &Prog, const Rule &Of,
                 std::optional<unsigned> Delta, Engine &Store)
    : Of(Of), Delta(Delta), Sizes(Of.Body.size()), Uses(Of.Variables.size()) {
  auto CountUses = [&](const Literal &Each) {
    for (const Term &Argument : Each.Terms)
      if (Argument.isVariable())
        ++Uses[raw(Argument.Var)];
  };
  CountUses(Of.Head);
  for (auto [Position, Each] : enumerate(Of.Body)) {
    CountUses(Each);
    if (Each.Kind != Literal::Atom)
      continue;
    Atoms.push_back(Position);
    Part Reads = Delta == Position ? Part::Delta : Part::Full;
    AtomSizes &Size = Sizes[Position];
    Size.Tuples = Store.estimate(Each.Relation, Reads);
    Size.FullTuples = std::max(Store.estimate(Each.Relation, Part::Full), 1.0);
    std::optional<double> Rows = Store.estimateRows(Each.Relation, Reads);
    HasSets = Rows.has_value();
    Size.Rows = Rows.value_or(Size.Tuples);
    for (unsigned Column : seq(Each.Terms.size())) {
      double Keys = Store.estimateKeys(Each.Relation, uint64_t(1) << Column)
                        .value_or(Prog.domainOf(Each.Relation, Column).Size);
      Size.Distinct.push_back(std::clamp(Keys, 1.0, Size.FullTuples));
    }
  }
}

VariableId Planner::carriable() const {
  const Term &Last = Of.Head.Terms.back();
  auto Count = [&](const Literal &Each) {
    return count_if(Each.Terms, [&](const Term &Argument) {
      return Argument.isVariable() && Argument.Var == Last.Var;
    });
  };
  if (!HasSets || !Last.isVariable() || Count(Of.Head) > 1 ||
      any_of(Of.Body, [&](const Literal &Each) {
        return Count(Each) > (Each.Kind == Literal::Equal ? 0 : 1);
      }))
    return VariableId::None;
  return Last.Var;
}

/// How many bindings the atom makes of each one so far.
double Planner::fanOut(const Ordering &SoFar, unsigned Position) const {
  const AtomSizes &Size = Sizes[Position];
  ArrayRef<Term> Terms = Of.Body[Position].Terms;
  double Stored = 1, Probed = 1, Fresh = 1;
  for (auto [Each, Distinct] : zip(Terms, Size.Distinct)) {
    if (Each.Kind == Term::Any || SoFar.carries(Each))
      continue;
    if (SoFar.knows(Each)) {
      Stored *= Distinct;
      Probed *= Each.isVariable() ? SoFar.Distinct[raw(Each.Var)] : 1;
    } else if (Uses[raw(Each.Var)] > 1) {
      Fresh *= Distinct;
    }
  }
  double Matches = SoFar.carries(Terms.back()) ? Size.Rows : Size.Tuples;
  double Keys = std::max(std::min(Stored, Size.FullTuples),
                         std::min(Probed, SoFar.Bindings));
  return std::min(Matches / Keys, Fresh);
}

void Planner::place(Ordering &SoFar, unsigned Position) const {
  // What an operation on a set costs, where a lookup costs 1.
  constexpr double SetCost = 2;
  constexpr double Huge = 1e100;
  const Literal &Placed = Of.Body[Position];
  SoFar.Cost += SoFar.Bindings;
  if (Placed.Kind == Literal::Atom) {
    auto Carries = [&](const Term &Each) { return SoFar.carries(Each); };
    auto IsKey = [&](const Term &Each) {
      return SoFar.knows(Each) && !SoFar.carries(Each);
    };
    // An index on Delta serves one round only, so this run pays for it.
    bool Transposes =
        any_of(drop_end(Placed.Terms), Carries) ||
        (IsKey(Placed.Terms.back()) && !all_of(Placed.Terms, IsKey));
    if (HasSets && Transposes && Delta == Position)
      SoFar.Cost += Sizes[Position].Tuples;
    SoFar.Bindings = std::min(SoFar.Bindings * fanOut(SoFar, Position), Huge);
    SoFar.Cost +=
        SoFar.Bindings * (any_of(Placed.Terms, Carries) ? SetCost : 1);
  }
  for (auto [Column, Each] : enumerate(Placed.Terms)) {
    if (SoFar.knows(Each))
      continue;
    double Values = Placed.Kind == Literal::Atom
                        ? Sizes[Position].Distinct[Column]
                        : SoFar.Bindings;
    SoFar.Distinct[raw(Each.Var)] = std::max(Values, 1.0);
  }
  SoFar.Placed.set(Position);
  SoFar.Positions.push_back(Position);
}

void Planner::placeTests(Ordering &SoFar) const {
  auto Knows = [&](const Term &Each) { return SoFar.knows(Each); };
  for (bool Changed = true; std::exchange(Changed, false);)
    for (auto [Position, Each] : enumerate(Of.Body)) {
      if (SoFar.Placed[Position] || Each.Kind == Literal::Atom)
        continue;
      if (Each.Kind == Literal::Equal ? any_of(Each.Terms, Knows)
                                      : all_of(Each.Terms, Knows)) {
        place(SoFar, Position);
        Changed = true;
      }
    }
}

/// Once the head lacks only its carried variable, bindings that agree in what
/// the remaining atoms read share the rest of the work.
void Planner::shareGathered(Ordering &SoFar) const {
  auto IsSettled = [&](const Term &Each) {
    return SoFar.knows(Each) || SoFar.carries(Each);
  };
  if (SoFar.Carried == VariableId::None || SoFar.Shares ||
      !all_of(Of.Head.Terms, IsSettled))
    return;
  SoFar.Shares = true;
  double Keys = 1;
  for (unsigned Position : Atoms) {
    ArrayRef<Term> Terms = Of.Body[Position].Terms;
    if (SoFar.Placed[Position] || all_of(Terms, IsSettled))
      continue;
    for (const Term &Each : Terms)
      if (Each.isVariable() && SoFar.knows(Each) && !SoFar.carries(Each))
        Keys *= SoFar.Distinct[raw(Each.Var)];
  }
  SoFar.Cost += SoFar.Bindings;
  SoFar.Bindings = std::min(SoFar.Bindings, Keys);
}

Ordering Planner::complete(std::optional<unsigned> First,
                           VariableId Carried) const {
  Ordering Result;
  Result.Placed.resize(Of.Body.size());
  Result.Distinct.resize(Of.Variables.size());
  Result.Carried = Carried;
  placeTests(Result);
  while (!Result.Placed.all()) {
    std::optional<unsigned> Best = std::exchange(First, std::nullopt);
    if (!Best) {
      double Least = 0;
      for (unsigned Position : Atoms) {
        if (Result.Placed[Position])
          continue;
        double Growth = fanOut(Result, Position);
        if (!Best || Growth < Least)
          std::tie(Best, Least) = std::pair(Position, Growth);
      }
    }
    assert(Best && "the rule is unsafe");
    place(Result, *Best);
    placeTests(Result);
    shareGathered(Result);
  }
  if (!Result.Shares)
    Result.Cost += Result.Bindings;
  return Result;
}

Ordering Planner::cheapest() const {
  // Trying every first atom takes cubic time.
  constexpr size_t MaxSearched = 12;
  VariableId Carriable = carriable();
  Ordering Best = complete(Delta, Carriable);
  auto Try = [&](std::optional<unsigned> First, VariableId Carried) {
    if (Ordering Other = complete(First, Carried); Other.Cost < Best.Cost)
      Best = std::move(Other);
  };
  if (Carriable != VariableId::None)
    Try(Delta, VariableId::None);
  // The search would cost more than it could save.
  if (Atoms.size() > MaxSearched || Best.Cost < 32)
    return Best;
  for (unsigned First : Atoms) {
    if (First == Delta)
      continue;
    Try(First, Carriable);
    if (Carriable != VariableId::None)
      Try(First, VariableId::None);
  }
  return Best;
}

RulePlan planRule(const Program &Prog, RuleId Id, std::optional<unsigned> Delta,
                  Engine &Sizes) {
  const Rule &Of = Prog.Rules[Id];
  Ordering Best = Planner(Prog, Of, Delta, Sizes).cheapest();
  RulePlan Plan = {Id, &Of, {}, Best.Carried};

  SmallVector<size_t, 16> LastUse(Of.Variables.size());
  auto NoteUses = [&](const Literal &Each, size_t Index) {
    for (const Term &Argument : Each.Terms)
      if (Argument.isVariable())
        LastUse[raw(Argument.Var)] = Index;
  };
  for (auto [Index, Position] : enumerate(Best.Positions))
    NoteUses(Of.Body[Position], Index);
  NoteUses(Of.Head, Of.Body.size());

  SmallBitVector Bound(Of.Variables.size());
  for (auto [Index, Position] : enumerate(Best.Positions)) {
    Step &New = Plan.Steps.emplace_back();
    New.Of = &Of.Body[Position];
    New.Reads = Delta == Position ? Part::Delta : Part::Full;
    for (const Term &Each : New.Of->Terms)
      if (Each.isVariable() && !Bound[raw(Each.Var)]) {
        Bound.set(raw(Each.Var));
        New.Binds.push_back(Each.Var);
      }
    for (unsigned Var : Bound.set_bits())
      if (LastUse[Var] > Index)
        New.Live.push_back(VariableId(Var));
  }
  return Plan;
}

} // namespace pta::datalog
