//===- FlowLog.h - Why an element is in a set -----------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Keeps an inclusion graph's edges as they were given, each with the step that
/// caused it. A chain is found afterwards, by searching back through the nodes
/// whose final sets hold the element. So nothing is stored for each element.
//===----------------------------------------------------------------------===//

#ifndef PTA_SOLVER_FLOWLOG_H
#define PTA_SOLVER_FLOWLOG_H

#include "pta/Solver/Inquiry.h"
#include "pta/Solver/SetPool.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace pta {

class InclusionGraph;
enum class NodeId : uint32_t { None = ~0U - 2 };

class FlowLog {
public:
  /// What is logged next is due to \p Cause. That is shown only for what enters
  /// or leaves \p Anchor, since other edges may serve many steps.
  void because(const Step &Cause, NodeId Anchor);
  /// The node whose observer is being told.
  NodeId watched() const { return Current.Source; }

  void noteLink(NodeId From, NodeId To);
  /// \p Elements are made from those of \p From, or from nothing.
  void noteElements(NodeId From, NodeId To, SetId Elements);
  /// Watches are numbered from 1, in order.
  void noteWatch(NodeId Subject) {
    Watches.push_back({Current.Cause, Subject});
  }
  void resume(uint32_t Watch) { Current = Watches[Watch - 1]; }

  /// Whether the second element may have been made from the first.
  using Relation = llvm::function_ref<bool(uint32_t, uint32_t)>;
  /// A shortest chain of steps that brings \p Element to \p Holder.
  std::vector<Step> trace(InclusionGraph &Graph, NodeId Holder,
                          uint32_t Element, Relation Becomes);

private:
  struct Cause {
    Step What;
    NodeId Anchor = NodeId::None;
  };
  struct State {
    uint32_t Cause = 0;
    NodeId Source = NodeId::None;
  };
  struct Entry {
    NodeId From, To;
    SetId Elements; ///< Empty for an edge.
    uint32_t Cause;
    uint32_t Earlier; ///< The entry before it with the same To, plus 1.
  };

  std::vector<Cause> Causes{1};
  std::vector<Entry> Entries;
  Table<NodeId, uint32_t> Latest;
  std::vector<State> Watches;
  State Current;
};

} // namespace pta

#endif // PTA_SOLVER_FLOWLOG_H
