//===- BDDDiagram.h - A binary decision diagram at rest -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// A relation as an immutable ordered diagram that owes nothing to BuDDy. Rows
/// and files enter the engine in this form, and counts, scans and files leave
/// it so.
//===----------------------------------------------------------------------===//

#ifndef PTA_LIB_DATALOG_BDDDIAGRAM_H
#define PTA_LIB_DATALOG_BDDDIAGRAM_H

#include "pta/Datalog/Engine.h"
#include "llvm/ADT/DenseMap.h"

namespace pta::datalog {

class Diagram {
public:
  using NodeIndex = uint32_t;
  static constexpr NodeIndex False = 0, True = 1;

  /// What a level tests. Bit 0 is the least significant.
  struct Level {
    unsigned Column = 0;
    unsigned Bit = 0;
    /// If set, every tuple has this bit, and no node tests it.
    std::optional<bool> Fixed = std::nullopt;
  };
  struct Node {
    uint32_t Level;
    NodeIndex Low, High;
  };

  /// The empty relation. Every column has a level.
  explicit Diagram(std::vector<Level> Order);

  /// \p Rows holds the tuples end to end, in any order.
  static Diagram fromRows(std::vector<Level> Order, llvm::ArrayRef<Value> Rows);

  /// Copies the part of another diagram that agrees with the fixed levels of
  /// \p Order. \p NodeAt gives the other's inner nodes.
  static Diagram copyOf(std::vector<Level> Order, NodeIndex Root,
                        llvm::function_ref<Node(NodeIndex)> NodeAt);

  /// The children must be there already, at deeper levels.
  NodeIndex add(Node New);

  llvm::APInt count() const;
  /// The count, rounded, and at most 1e100.
  double estimate() const;
  /// The greatest value in a column, or 0 if there is no tuple.
  Value maximum(unsigned Column) const;
  /// Visits the tuples in lexicographic order, whatever the order of levels, in
  /// bounded memory. Returns false if \p Visit did.
  bool scan(TupleVisitor Visit) const;

  std::vector<Level> Levels;
  /// Children come first. The terminals lie below the last level.
  std::vector<Node> Nodes;
  NodeIndex Root = False;
  unsigned Arity = 0;
};

} // namespace pta::datalog

#endif // PTA_LIB_DATALOG_BDDDIAGRAM_H
