//===- BDDAlgebra.cpp - Sets of numbers in slots --------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// A slot's least significant bit is its deepest, so a diagram that is built
/// from that bit upwards needs a constant time for each.
//===----------------------------------------------------------------------===//

#include "BDDAlgebra.h"

using namespace llvm;

namespace pta::datalog {

bool Algebra::areApart(SlotId A, SlotId B) const {
  return A != SlotId::None && B != SlotId::None &&
         Where.Slots[A].Group != Where.Slots[B].Group;
}

BDD Algebra::range(SlotId In, Range Values) {
  // On the bits so far: x >= First, x <= Last, and both. Above the highest bit
  // in which the two differ, only the last matters.
  BDD AtLeast = BDD::all(), AtMost = BDD::all(), Both = BDD::all();
  unsigned Differing = bit_width(Values.First ^ Values.Last);
  for (auto [Bit, Level] : enumerate(Where.Slots[In].Levels)) {
    bool First = Values.First >> Bit & 1, Last = Values.Last >> Bit & 1;
    if (Bit + 1 < Differing) {
      AtLeast = First ? BDDs.branch(Level, BDD(), AtLeast)
                      : BDDs.branch(Level, AtLeast, BDD::all());
      AtMost = Last ? BDDs.branch(Level, BDD::all(), AtMost)
                    : BDDs.branch(Level, AtMost, BDD());
    } else if (Bit + 1 == Differing) {
      Both = BDDs.branch(Level, AtLeast, AtMost);
    } else {
      Both = First ? BDDs.branch(Level, BDD(), Both)
                   : BDDs.branch(Level, Both, BDD());
    }
  }
  return Both;
}

BDD Algebra::shifted(SlotId X, Range Values, SlotId Y, Value Offset) {
  ArrayRef<int> Xs = Where.Slots[X].Levels, Ys = Where.Slots[Y].Levels;
  BDD Inside = range(X, Values);
  // The pairs whose low bits add up, by the carry out of them. Between slots
  // that are apart, this grows with the number of pairs: so start with few.
  BDD ByCarry[2] = {areApart(X, Y) ? Inside : BDD::all(), BDD()};
  for (unsigned Bit : seq<unsigned>(std::max(Xs.size(), Ys.size()))) {
    unsigned Addend = Offset >> Bit & 1;
    BDD Cases[2][2][2]; // By the carry out, the bit of x and the bit of y.
    for (unsigned Carry : {0, 1})
      for (unsigned XBit : {0, 1}) {
        unsigned Sum = XBit + Addend + Carry;
        Cases[Sum >> 1][XBit][Sum & 1] = ByCarry[Carry];
      }
    // A slot's missing bits are 0.
    auto Test = [&](ArrayRef<int> Levels, const BDD &Low, const BDD &High) {
      return Bit < Levels.size() ? BDDs.branch(Levels[Bit], Low, High) : Low;
    };
    for (auto [Out, C] : zip(ByCarry, Cases))
      Out = Xs[0] < Ys[0] ? Test(Xs, Test(Ys, C[0][0], C[0][1]),
                                 Test(Ys, C[1][0], C[1][1]))
                          : Test(Ys, Test(Xs, C[0][0], C[1][0]),
                                 Test(Xs, C[0][1], C[1][1]));
  }
  // Every y fits, so all pairs end with the same carry as the first.
  unsigned Width = std::max(Xs.size(), Ys.size());
  Value LowOffset = Offset & maskTrailingOnes<Value>(Width);
  return BDDs.intersect(ByCarry[(Values.First + LowOffset) >> Width], Inside);
}

BDD Algebra::bit(Operand Of, unsigned Index) {
  if (Of.In == SlotId::None)
    return Of.Number >> Index & 1 ? BDD::all() : BDD();
  ArrayRef<int> Levels = Where.Slots[Of.In].Levels;
  return Index < Levels.size() ? BDDs.branch(Levels[Index], BDD(), BDD::all())
                               : BDD();
}

BDD Algebra::compare(const BDD &Of, Literal::KindType Kind, Operand Left,
                     Operand Right) {
  auto Width = [&](Operand O) -> unsigned {
    return O.In == SlotId::None ? bit_width(O.Number)
                                : Where.Slots[O.In].Levels.size();
  };
  bool IsOrder = Kind == Literal::Less || Kind == Literal::LessEqual;
  BDD Equal = Of, Less;
  for (unsigned Index = std::max(Width(Left), Width(Right)); Index--;) {
    BDD L = bit(Left, Index), R = bit(Right, Index);
    if (IsOrder)
      Less = BDDs.unite(Less, BDDs.intersect(Equal, BDDs.subtract(R, L)));
    BDD Same = BDDs.choose(L, R, BDDs.subtract(BDD::all(), R));
    Equal = BDDs.intersect(Equal, Same);
  }
  if (Kind == Literal::NotEqual)
    return BDDs.subtract(Of, Equal);
  return Kind == Literal::Less ? Less : BDDs.unite(Less, Equal);
}

BDD Algebra::select(const BDD &Of, Literal::KindType Kind, Operand Left,
                    Operand Right) {
  // On its own, a comparison of slots that are apart has a node for each value.
  if (areApart(Left.In, Right.In))
    return compare(Of, Kind, Left, Right);
  return BDDs.intersect(Of, compare(BDD::all(), Kind, Left, Right));
}

BDD Algebra::variables(ArrayRef<SlotId> Of) {
  SmallVector<int, 64> Levels;
  for (SlotId Id : Of)
    append_range(Levels, Where.Slots[Id].Levels);
  sort(Levels, std::greater());
  BDD Set = BDD::all();
  for (int Level : Levels)
    Set = BDDs.branch(Level, BDD(), Set);
  return Set;
}

BDD Algebra::rename(const BDD &Of, const Moves &By) {
  if (all_of(By, [](auto Move) { return Move.first == Move.second; }))
    return Of;
  auto [Entry, IsNew] = Renamings.try_emplace(By);
  if (IsNew) {
    SmallVector<std::pair<int, int>, 64> Levels;
    for (auto [From, To] : By)
      for (auto [A, B] :
           zip_equal(Where.Slots[From].Levels, Where.Slots[To].Levels))
        Levels.emplace_back(A, B);
    Entry->second = BDDs.makeRenaming(Levels);
  }
  return BDDs.rename(Of, Entry->second);
}

BDD Algebra::import(RelationId Id, const Diagram &Tuples) {
  auto Width = [&](unsigned Column) {
    return Where.Slots[Where.Columns[Id][Column]].Levels.size();
  };
  std::vector<BDD> Made = {BDD(), BDD::all()};
  Made.reserve(Tuples.Nodes.size());
  for (const Diagram::Node &N : drop_begin(Tuples.Nodes, 2)) {
    Diagram::Level L = Tuples.Levels[N.Level];
    Made.push_back(
        L.Bit < Width(L.Column)
            ? BDDs.branch(Where.levelOf(Id, L), Made[N.Low], Made[N.High])
            : Made[N.Low]);
  }
  BDD Result = Made[Tuples.Root];
  for (auto [Column, In] : enumerate(Where.Columns[Id])) {
    size_t Given = count_if(Tuples.Levels, [Own = Column](Diagram::Level L) {
      return L.Column == Own;
    });
    if (Given < Width(Column))
      Result = BDDs.intersect(Result,
                              range(In, {0, maskTrailingOnes<Value>(Given)}));
  }
  return Result;
}

Diagram Algebra::copy(RelationId Id, const BDD &Tuples, Pattern Wanted) const {
  std::vector<Diagram::Level> Levels = Where.levelsOf(Id);
  std::vector<uint32_t> Depths(Where.LevelCount);
  for (auto [Depth, L] : enumerate(Levels)) {
    Depths[Where.levelOf(Id, L)] = Depth;
    if (!Wanted.empty() && Wanted[L.Column])
      L.Fixed = *Wanted[L.Column] >> L.Bit & 1;
  }
  return Diagram::copyOf(
      std::move(Levels), Tuples.id(), [&](Diagram::NodeIndex At) {
        Package::Node N = BDDs.node(At);
        return Diagram::Node{Depths[N.Level], Diagram::NodeIndex(N.Low),
                             Diagram::NodeIndex(N.High)};
      });
}

} // namespace pta::datalog
