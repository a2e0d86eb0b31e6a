//===- InclusionGraph.h - Least sets under inclusion ----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Nodes hold sets, and an edge says that one set includes another. Observers
/// are told what is new in a node, and answer with more elements, edges and
/// observers: that is how loads, stores and calls are solved.
///
/// Sets travel in waves, in topological order with cycles collapsed (Pereira
/// and Berlin 2009). Unlike there, a wave visits changed nodes only, and the
/// order is renewed only when the work since the last time has paid for it.
///
/// Invariant: a node with nothing pending has sent its set along all its edges.
/// Sets only grow, so the waves end if the observers make finitely many things.
//===----------------------------------------------------------------------===//

#ifndef PTA_SOLVER_INCLUSIONGRAPH_H
#define PTA_SOLVER_INCLUSIONGRAPH_H

#include "pta/Solver/FlowLog.h"
#include "llvm/ADT/BitVector.h"
#include <queue>

namespace pta {

class Observer {
public:
  /// \p Added has not been reported for this call of `watch` before.
  virtual void notice(uint32_t Tag, SetId Added) = 0;

protected:
  ~Observer() = default;
};

/// Limits on a solver. They count work and not time, so that results repeat.
struct Budget {
  uint64_t Steps = ~0ULL;
  uint64_t Bytes = ~0ULL;
};

class InclusionGraph {
public:
  explicit InclusionGraph(Budget Limit = {}, bool Logs = false)
      : Log(Logs ? std::make_unique<FlowLog>() : nullptr), Limit(Limit) {}

  SetPool Sets;
  /// Null unless reasons will be asked for.
  const std::unique_ptr<FlowLog> Log;

  /// Returns the first of \p Count consecutive nodes.
  NodeId addNodes(uint32_t Count = 1);
  /// These do nothing if a node is None.
  void add(NodeId To, SetId Elements) {
    pass(Log ? Log->watched() : NodeId::None, To, Elements);
  }
  /// Adds what was chosen or made from the elements of \p From.
  void pass(NodeId From, NodeId To, SetId Elements);
  void link(NodeId From, NodeId To);
  void watch(NodeId Subject, Observer &Client, uint32_t Tag);

  /// Runs one wave and tells the observers. False if there was nothing to do.
  [[nodiscard]] bool step();
  SetId setOf(NodeId Id) { return Nodes[find(Id)].Set; }
  /// By node, whether edges lead from it to one of \p Sinks.
  llvm::BitVector sourcesOf(std::vector<NodeId> Sinks);
  /// Once this is true, observers are no longer told, and sets stay too small.
  /// With a \p Share, it asks of only that fraction of the budget.
  bool isExhausted(unsigned Share = 1) const;

private:
  /// An index into one of the tables of list cells. 0 ends a list.
  using Link = uint32_t;
  struct Node {
    SetId Set = SetId::Empty;
    NodeId Leader;
    uint32_t Rank;
    Link FirstEdge = 0, FirstPending = 0, FirstWatch = 0;
    bool Changed = false; ///< Listed in ChangedNodes.
  };
  struct Edge {
    NodeId To;
    Link Next;
  };
  struct Pending {
    SetId Set;
    Link Next;
  };
  struct Watch {
    Observer *Client;
    uint32_t Tag;
    SetId Seen;
    Link Next;
  };

  NodeId find(NodeId Id);
  void send(NodeId To, SetId Elements);
  void markChanged(NodeId Id);
  void update(NodeId Id);
  void runWave();
  void notifyObservers();
  void reorder();
  void merge(NodeId Leader, NodeId Other);
  void compactEdges();

  Budget Limit;
  Table<NodeId, Node> Nodes;
  std::vector<Edge> Edges{1};
  std::vector<Pending> Pendings{1};
  std::vector<Watch> Watches{1};
  Link FreePending = 0;

  /// Nodes with pending sets, as rank and id: those that this wave will still
  /// come to, and those that must wait for the next.
  std::priority_queue<uint64_t, std::vector<uint64_t>, std::greater<>> ThisWave;
  std::vector<NodeId> NextWave;
  uint32_t WaveFront = ~0U;
  std::vector<NodeId> ChangedNodes;
  std::vector<SetId> Parts;
  uint64_t WorkSinceReorder = 0;
};

} // namespace pta

#endif // PTA_SOLVER_INCLUSIONGRAPH_H
