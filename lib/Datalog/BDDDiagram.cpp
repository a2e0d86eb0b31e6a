//===- BDDDiagram.cpp - A binary decision diagram at rest -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "BDDDiagram.h"
#include "llvm/Support/MathExtras.h"
#include <cmath>

using namespace llvm;

namespace pta::datalog {
namespace {

using NodeIndex = Diagram::NodeIndex;

/// The most tuples that a scan sorts at once.
constexpr uint64_t SortLimit = 1 << 18;

/// Counts tuples in a type whose sum of `Low << A` and `High << B` is \p Sum.
template <typename Number, typename SumType>
Number countWith(const Diagram &D, const Number &Zero, const Number &One,
                 SumType Sum) {
  std::vector<unsigned> FreeAbove = {0};
  for (const Diagram::Level &L : D.Levels)
    FreeAbove.push_back(FreeAbove.back() + !L.Fixed);
  auto Depth = [&](NodeIndex N) { return FreeAbove[D.Nodes[N].Level]; };

  std::vector<Number> Counts = {Zero, One};
  Counts.reserve(D.Nodes.size());
  for (const Diagram::Node &N : drop_begin(D.Nodes, 2)) {
    unsigned Next = FreeAbove[N.Level] + 1;
    Counts.push_back(Sum(Counts[N.Low], Depth(N.Low) - Next, Counts[N.High],
                         Depth(N.High) - Next));
  }
  return Sum(Counts[D.Root], Depth(D.Root), Zero, 0);
}

/// The number of tuples, or UINT64_MAX if it is no less.
uint64_t countSaturating(const Diagram &D) {
  auto Shift = [](uint64_t N, unsigned By) {
    return !N ? 0 : By > unsigned(countl_zero(N)) ? UINT64_MAX : N << By;
  };
  return countWith<uint64_t>(
      D, 0, 1, [&](uint64_t Low, unsigned A, uint64_t High, unsigned B) {
        return SaturatingAdd(Shift(Low, A), Shift(High, B));
      });
}

/// Appends the tuples below \p At, which continue \p Row from level \p Depth.
void collect(const Diagram &D, NodeIndex At, unsigned Depth, Tuple &Row,
             std::vector<Value> &Rows) {
  if (At == Diagram::False)
    return;
  if (Depth == D.Levels.size())
    return append_range(Rows, Row);
  const Diagram::Level &L = D.Levels[Depth];
  const Diagram::Node &N = D.Nodes[At];
  bool Tests = N.Level == Depth;
  if (L.Fixed != true)
    collect(D, Tests ? N.Low : At, Depth + 1, Row, Rows);
  if (L.Fixed != false) {
    Row[L.Column] ^= Value(1) << L.Bit;
    collect(D, Tests ? N.High : At, Depth + 1, Row, Rows);
    Row[L.Column] ^= Value(1) << L.Bit;
  }
}

bool scanBySorting(const Diagram &D, TupleVisitor Visit) {
  std::vector<Value> Rows;
  Tuple Row(D.Arity);
  collect(D, D.Root, 0, Row, Rows);
  std::vector<ArrayRef<Value>> Sorted;
  for (size_t I = 0; I < Rows.size(); I += D.Arity)
    Sorted.emplace_back(&Rows[I], D.Arity);
  auto Before = [](ArrayRef<Value> A, ArrayRef<Value> B) {
    return std::lexicographical_compare(A.begin(), A.end(), B.begin(), B.end());
  };
  if (!is_sorted(Sorted, Before))
    sort(Sorted, Before);
  return all_of(Sorted, Visit);
}

/// Builds bottom-up while it radix-sorts, so that it makes no needless node.
struct RowBuilder {
  NodeIndex build(MutableArrayRef<const Value *> Rows, uint32_t Depth) {
    if (Rows.empty())
      return Diagram::False;
    if (Depth == Result.Levels.size())
      return Diagram::True;
    Diagram::Level L = Result.Levels[Depth];
    size_t Zeros = partition(Rows,
                             [L](const Value *Row) {
                               return !(Row[L.Column] >> L.Bit & 1);
                             }) -
                   Rows.begin();
    NodeIndex Low = build(Rows.take_front(Zeros), Depth + 1);
    NodeIndex High = build(Rows.drop_front(Zeros), Depth + 1);
    if (Low == High)
      return Low;
    auto [Entry, IsNew] = Unique[Depth].try_emplace({Low, High});
    if (IsNew)
      Entry->second = Result.add({Depth, Low, High});
    return Entry->second;
  }

  Diagram &Result;
  std::vector<DenseMap<std::pair<NodeIndex, NodeIndex>, NodeIndex>> Unique;
};

struct Copier {
  NodeIndex copy(NodeIndex From) {
    if (From <= Diagram::True)
      return From;
    if (auto Known = Copies.find(From); Known != Copies.end())
      return Known->second;
    Diagram::Node N = NodeAt(From);
    std::optional<bool> Fixed = Result.Levels[N.Level].Fixed;
    NodeIndex To = Fixed ? copy(*Fixed ? N.High : N.Low)
                         : Result.add({N.Level, copy(N.Low), copy(N.High)});
    return Copies[From] = To;
  }

  Diagram &Result;
  function_ref<Diagram::Node(NodeIndex)> NodeAt;
  DenseMap<NodeIndex, NodeIndex> Copies{0};
};

} // namespace

Diagram::Diagram(std::vector<Level> Order) : Levels(std::move(Order)) {
  for (NodeIndex Terminal : {False, True})
    Nodes.push_back({uint32_t(Levels.size()), Terminal, Terminal});
  for (const Level &L : Levels)
    Arity = std::max(Arity, L.Column + 1);
}

Diagram Diagram::fromRows(std::vector<Level> Order, ArrayRef<Value> Rows) {
  Diagram Result(std::move(Order));
  std::vector<const Value *> Starts;
  for (size_t I = 0; I < Rows.size(); I += Result.Arity)
    Starts.push_back(&Rows[I]);
  RowBuilder Builder{Result, {}};
  Builder.Unique.resize(Result.Levels.size());
  Result.Root = Builder.build(Starts, 0);
  return Result;
}

Diagram Diagram::copyOf(std::vector<Level> Order, NodeIndex Root,
                        function_ref<Node(NodeIndex)> NodeAt) {
  Diagram Result(std::move(Order));
  Result.Root = Copier{Result, NodeAt}.copy(Root);
  return Result;
}

NodeIndex Diagram::add(Node New) {
  assert(New.Level < Nodes[New.Low].Level && New.Level < Nodes[New.High].Level);
  if (New.Low == New.High)
    return New.Low;
  Nodes.push_back(New);
  return Nodes.size() - 1;
}

APInt Diagram::count() const {
  if (uint64_t Small = countSaturating(*this); Small != UINT64_MAX)
    return APInt(64, Small);
  unsigned Width = Levels.size() + 1;
  return countWith(*this, APInt(Width, 0), APInt(Width, 1),
                   [](const APInt &Low, unsigned A, const APInt &High,
                      unsigned B) { return Low.shl(A) + High.shl(B); });
}

double Diagram::estimate() const {
  return countWith(*this, 0.0, 1.0, [](double Low, int A, double High, int B) {
    return std::min(std::ldexp(Low, A) + std::ldexp(High, B), 1e100);
  });
}

Value Diagram::maximum(unsigned Column) const {
  auto Weight = [&](const Level &L) {
    return L.Column == Column && L.Fixed != false ? Value(1) << L.Bit : 0;
  };
  Value AllOnes = 0;
  for (const Level &L : Levels)
    AllOnes |= Weight(L);
  // The least that the zero bits of a path to True take from AllOnes.
  std::vector<Value> Loss = {AllOnes, 0};
  for (const Node &N : drop_begin(Nodes, 2))
    Loss.push_back(
        std::min(Loss[N.Low] | Weight(Levels[N.Level]), Loss[N.High]));
  return AllOnes - Loss[Root];
}

bool Diagram::scan(TupleVisitor Visit) const {
  if (countSaturating(*this) <= SortLimit)
    return scanBySorting(*this, Visit);
  // Halve the relation at the free bit that matters most to the order.
  std::vector<Level> Half = Levels;
  Level &Pivot = *min_element(Half, [](const Level &A, const Level &B) {
    return std::tuple(A.Fixed.has_value(), A.Column, B.Bit) <
           std::tuple(B.Fixed.has_value(), B.Column, A.Bit);
  });
  for (bool Bit : {false, true}) {
    Pivot.Fixed = Bit;
    if (!copyOf(Half, Root, [&](NodeIndex N) { return Nodes[N]; }).scan(Visit))
      return false;
  }
  return true;
}

} // namespace pta::datalog
