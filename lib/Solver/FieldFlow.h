//===- FieldFlow.h - Sets of symbols for code and for fields --------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// What the two halves of `xta` share. Each follows symbols through nodes of
/// its own and through one cell for each declared field, and never asks which
/// object a pointer leads to. So only a pun on what holds the symbol matters.
///
/// An access that names no field may reach any. Instead of all that it may
/// read, it gives a mark, which is looked into only at a call:
///
///   v = p->f    f <= v, and the mark Loose     p->f = v    v <= f
///   v = *p      the mark Stored                *p = v      v <= Loose
///
/// The fields of records that may be reinterpreted also meet those of records
/// that begin alike, and one whose address is taken is read and written without
/// its name. Loose gets neither marks nor what has come through a pun, and the
/// latter does not pass a second meeting: both are taken to keep their field.
/// Where a store shows otherwise, use `storeAnywhere` or `writtenAt`.
//===----------------------------------------------------------------------===//

#ifndef PTA_FIELDFLOW_H
#define PTA_FIELDFLOW_H

#include "Flow.h"
#include "Layouts.h"
#include "pta/Solver/InclusionGraph.h"

namespace pta {

class FieldFlow : public Flow, Observer {
public:
  using Flow::add;
  void join(const Constraint &Statement, const Step &Cause) override;
  void settle() override;

protected:
  FieldFlow(const Program &Input, bool Logs);

  virtual void add(const Constraint &Statement) = 0;
  virtual NodeId nodeOf(VarId Id) const = 0;
  void addStatements(const Fragment &Code);
  void because(const Step &Cause, NodeId Anchor) {
    if (Graph.Log)
      Graph.Log->because(Cause, Anchor);
  }

  /// The cell that an access names, or None.
  NodeId cellAt(const Path &At);
  /// None unless the member is a scalar or an array of scalars.
  NodeId cellOf(MemberId Field);
  NodeId addCell();
  static NodeId readOf(NodeId Cell) { return NodeId(raw(Cell) + 1); }
  /// \p Cell may be None.
  void load(NodeId To, NodeId Cell);
  void store(NodeId Cell, NodeId From);
  /// Any field may get all that \p From holds, wherever that has come from.
  void storeAnywhere(NodeId From) { Graph.link(From, AllLoose); }
  /// Goes to what lies at \p Offset of any record that may be reinterpreted.
  NodeId writtenAt(uint32_t Offset);
  /// The cell's address is taken.
  void expose(NodeId Cell);

  void put(NodeId To, SymbolId Id) {
    Graph.add(To, Graph.Sets.singleton(elementOf(Id)));
  }
  bool mayHold(NodeId Holder, SymbolId Id);
  std::vector<Step> trace(NodeId Holder, SymbolId Id);
  uint64_t progressOf(NodeId Holder);

  const Program &Input;
  InclusionGraph Graph;
  /// Holds the mark Stored.
  const NodeId AnyStored;

private:
  enum Mark : uint32_t { Stored, Loose, NumMarks };
  /// Passes on the symbols that have come through no pun.
  struct Filter {
    NodeId To;
    bool IsPun;
  };

  /// A symbol has a second element for when it has come through a pun.
  static uint32_t elementOf(SymbolId Id) { return NumMarks + 2 * raw(Id); }

  void notice(uint32_t Tag, SetId Added) override;
  NodeId addFilter(NodeId To, bool IsPun);
  std::vector<Step> traceElement(NodeId Holder, uint32_t Element);
  void placeRecords();
  void joinByOffset(MemberId Field, NodeId Cell);
  void meet(NodeId Cell, uint32_t Offset, llvm::StringRef Prefix);

  Layouts Layout;
  const NodeId AllStored, AllLoose;
  NodeId Unnamed; ///< What is stored without a name goes here.
  std::vector<Filter> Filters;
  Table<MemberId, NodeId> Cells;
  /// Where a record lies within those that may be reinterpreted.
  Table<RecordId, llvm::SmallVector<std::pair<RecordId, uint32_t>, 1>>
      Placements;
  /// By an offset and what precedes it, what is written there and what is read.
  llvm::DenseMap<uint64_t, std::pair<NodeId, NodeId>> Meetings;
  llvm::DenseMap<uint32_t, NodeId> WrittenAt;
  llvm::DenseSet<uint32_t> Exposed;
};

} // namespace pta

#endif // PTA_FIELDFLOW_H
