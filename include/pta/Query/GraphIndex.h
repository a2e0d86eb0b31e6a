//===- GraphIndex.h - A call graph by caller and by callee ----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Program::External is a node like any other here. An open site has an edge to
/// it, and so has an unseen function; its own edges lead to all that unseen
/// code may call.
//===----------------------------------------------------------------------===//

#ifndef PTA_QUERY_GRAPHINDEX_H
#define PTA_QUERY_GRAPHINDEX_H

#include "pta/CallGraph/CallGraph.h"
#include "llvm/ADT/BitVector.h"

namespace pta {

struct CallEdge {
  const CallSite *Site = nullptr;
  /// Null on the edge from an open site to Program::External.
  const Target *Evidence = nullptr;

  SymbolId caller() const { return Site->Caller; }
  SymbolId callee() const {
    return Evidence ? Evidence->Callee : Program::External;
  }
  /// It enters or leaves unseen code.
  bool isExternal() const { return !Evidence || caller() == Program::External; }
  /// It is direct, or the only possible target of a complete site. Any other
  /// edge is conservative, as is a callback, whose site all callers share.
  bool isExact() const {
    return Evidence && Site->Kind != EdgeKind::Callback &&
           (Site->Kind == EdgeKind::Direct ||
            (Site->NumTargets == 1 && !Site->isOpen()));
  }
};

std::vector<CallEdge> edgesOf(const CallGraph &Graph, const CallSite &Site);

class GraphIndex {
public:
  GraphIndex(const Program &Input, const CallGraph &Graph);

  const Program &Input;
  const CallGraph &Graph;

  /// Both are in the order of CallGraph::Sites.
  llvm::ArrayRef<CallEdge> edgesFrom(SymbolId Caller) const {
    return Forward.of(Caller);
  }
  llvm::ArrayRef<CallEdge> edgesTo(SymbolId Callee) const {
    return Backward.of(Callee);
  }
  /// Includes the sites that have no targets.
  llvm::ArrayRef<CallSite> sitesOf(SymbolId Caller) const;

  /// Whether the graph has it. If not, its calls were never analysed.
  bool isReachable(SymbolId Function) const { return InGraph[raw(Function)]; }
  /// Reachable, with neither facts nor a model.
  bool isUnseen(SymbolId Function) const;

  /// The roots, External among them, sorted by id.
  std::vector<SymbolId> roots(bool WithTests) const;
  /// By symbol: \p Starts and all that they lead to, without entering \p Avoid.
  llvm::BitVector reachableFrom(llvm::ArrayRef<SymbolId> Starts,
                                llvm::ArrayRef<SymbolId> Avoid = {}) const;

private:
  struct Adjacency {
    std::vector<CallEdge> Edges;
    std::vector<uint32_t> First; ///< By symbol, with one more at the end.

    llvm::ArrayRef<CallEdge> of(SymbolId Id) const {
      return {Edges.data() + First[raw(Id)], Edges.data() + First[raw(Id) + 1]};
    }
  };

  Adjacency Forward, Backward;
  llvm::BitVector InGraph;
};

} // namespace pta

#endif // PTA_QUERY_GRAPHINDEX_H
