//===- BDDAssignment.cpp - Slots for the variables of a rule --------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// An atom whose variables are not in its columns' slots must be renamed. That
/// costs one pass if the columns keep their order, and can cost far more if two
/// swap. It is paid once for a relation of an earlier stratum, and otherwise in
/// every round. A bounded branch-and-bound search finds the cheapest
/// assignment.
//===----------------------------------------------------------------------===//

#include "BDDLayout.h"

using namespace llvm;

namespace pta::datalog {
namespace {

// What it costs for a column to move, for two to swap within an interleaved
// group, and for two to change their order in any other way.
constexpr unsigned MoveCost = 1, SwapCost = 2, ReorderCost = 20;
/// What the costs are multiplied by if they are paid in every round.
constexpr unsigned RoundsWeight = 8;
/// For comparing two slots that are not interleaved.
constexpr unsigned ApartCost = 100;
constexpr unsigned MaxTries = 20000;

class Search {
public:
  Search(const Layout &Where, const RulePlan &Plan, const Stratum &Within)
      : Where(Where), Within(Within), Of(*Plan.Of), Lives(Of.Variables.size()),
        Chosen(Of.Variables.size(), SlotId::None) {
    for (const Step &S : Plan.Steps)
      Literals.push_back(S.Of);
    Literals.push_back(&Of.Head);
    for (auto [Position, L] : enumerate(Literals))
      for (const Term &T : L->Terms) {
        if (!T.isVariable())
          continue;
        if (!is_contained(Order, T.Var)) {
          Order.push_back(T.Var);
          Lives[T.Var].First = Position;
        }
        Lives[T.Var].Last = Position;
      }
  }

  Table<VariableId, SlotId> run() {
    extend(0);
    return std::move(Best);
  }

private:
  /// A domain has a slot for each variable, so the first descent succeeds.
  void extend(unsigned Depth) {
    if (Depth == Order.size()) {
      Best = Chosen;
      BestCost = cost();
      return;
    }
    VariableId Var = Order[Depth];
    SmallVector<std::pair<unsigned, SlotId>, 4> Options;
    for (SlotId Candidate : Where.Copies[Of.Variables[Var].Domain])
      if (isFree(Candidate, Var, Depth)) {
        Chosen[Var] = Candidate;
        Options.emplace_back(cost(), Candidate);
        ++Tries;
      }
    sort(Options);
    for (auto [Cost, Candidate] : Options)
      if (Cost < BestCost && (Best.empty() || Tries < MaxTries)) {
        Chosen[Var] = Candidate;
        extend(Depth + 1);
      }
    Chosen[Var] = SlotId::None;
  }

  /// Variables come in the order of their births.
  bool isFree(SlotId Candidate, VariableId Var, unsigned Depth) const {
    return none_of(ArrayRef(Order).take_front(Depth), [&](VariableId Older) {
      return Chosen[Older] == Candidate &&
             Lives[Older].Last >= Lives[Var].First;
    });
  }

  SlotId slotOf(const Term &T) const {
    return T.isVariable() ? Chosen[T.Var] : SlotId::None;
  }
  bool areInterleaved(SlotId A, SlotId B) const {
    return Where.Slots[A].Group == Where.Slots[B].Group;
  }
  bool isAbove(SlotId A, SlotId B) const {
    return Where.Slots[A].Levels[0] < Where.Slots[B].Levels[0];
  }

  /// It counts the variables that have slots, so it only rises with depth.
  unsigned cost() const {
    unsigned Sum = 0;
    for (const Literal *L : Literals) {
      if (!L->isComparison()) {
        bool Changes = is_contained(Within.Relations, L->Relation);
        Sum += renamingCost(*L) * (Changes ? RoundsWeight : 1);
        continue;
      }
      SlotId A = slotOf(L->Terms[0]), B = slotOf(L->Terms[1]);
      if (A != SlotId::None && B != SlotId::None && !areInterleaved(A, B))
        Sum += ApartCost;
    }
    return Sum;
  }

  unsigned renamingCost(const Literal &Atom) const {
    SmallVector<std::pair<SlotId, SlotId>, 8> Moves;
    unsigned Sum = 0;
    for (auto [T, From] : zip(Atom.Terms, Where.Columns[Atom.Relation])) {
      SlotId To = slotOf(T);
      if (To == SlotId::None || is_contained(make_second_range(Moves), To))
        continue;
      Sum += From != To ? MoveCost : 0;
      for (auto [OtherFrom, OtherTo] : Moves) {
        bool Together = areInterleaved(From, OtherFrom);
        if (Together != areInterleaved(To, OtherTo))
          Sum += ReorderCost;
        else if (isAbove(From, OtherFrom) != isAbove(To, OtherTo))
          Sum += Together ? SwapCost : ReorderCost;
      }
      Moves.emplace_back(From, To);
    }
    return Sum;
  }

  const Layout &Where;
  const Stratum &Within;
  const Rule &Of;
  SmallVector<const Literal *, 8> Literals;
  SmallVector<VariableId, 8> Order;
  Table<VariableId, Range> Lives; ///< Positions in Literals.
  Table<VariableId, SlotId> Chosen, Best;
  unsigned BestCost = ~0U;
  unsigned Tries = 0;
};

} // namespace

Table<VariableId, SlotId> assignSlots(const Layout &Where, const RulePlan &Plan,
                                      const Stratum &Within) {
  return Search(Where, Plan, Within).run();
}

} // namespace pta::datalog
