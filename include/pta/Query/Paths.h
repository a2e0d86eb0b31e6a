//===- Paths.h - The shortest call paths ----------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// One path is better than another if it passes through unseen code less often,
/// then if it has fewer conservative edges, and then if it is shorter. Paths
/// differ in their functions, and not only in their sites. None has a cycle,
/// passes through a second start, or goes on from a goal.
//===----------------------------------------------------------------------===//

#ifndef PTA_QUERY_PATHS_H
#define PTA_QUERY_PATHS_H

#include "pta/Query/GraphIndex.h"
#include <functional>

namespace pta {

struct CallPath {
  SymbolId Start = SymbolId::None;
  std::vector<CallEdge> Edges = {};

  SymbolId goal() const {
    return Edges.empty() ? Start : Edges.back().callee();
  }
  bool isExact() const {
    return llvm::all_of(Edges, std::mem_fn(&CallEdge::isExact));
  }
};

struct PathQuery {
  std::vector<SymbolId> From = {};
  std::vector<SymbolId> To = {};
  /// No path has one of these, at its ends or between them.
  std::vector<SymbolId> Avoid = {};
  /// A start that is a goal is a path of no calls, as suits roots. Otherwise it
  /// must call itself.
  bool CountsStart = false;
  uint32_t MaxPaths = 1;
  std::optional<uint32_t> MaxDepth = {}; ///< In edges.
  /// Null allows every edge.
  std::function<bool(const CallEdge &)> Allows = nullptr;
  /// Whether a path may go from an open site to unseen code. It may always go
  /// there from an unseen function.
  bool LeavesOpenSites = true;
};

struct PathResult {
  std::vector<CallPath> Paths; ///< The best first.

  /// There are more than MaxPaths. The next two are then not looked for.
  bool CutByCount = false;
  /// There is another path of allowed edges, longer than MaxDepth.
  bool CutByDepth = false;
  /// There is another path, with an edge that is not allowed.
  bool CutByFilter = false;

  // The rest is about all that the starts lead to, whatever the depth and the
  // filter. Each list is in the order of the graph.

  /// The open sites, without those that stand for an unseen function.
  std::vector<const CallSite *> OpenSites;
  /// Their callbacks were followed, and their insides are not guessed at.
  std::vector<SymbolId> UnseenFunctions;
  /// Defined starts that no root reaches, so that the graph lacks their calls.
  /// Make them roots and analyse again.
  std::vector<SymbolId> UnanalyzedStarts;
};

PathResult findPaths(const GraphIndex &Index, const PathQuery &Query);

/// The open sites that could call one of \p Goals, with no edge to show it.
std::vector<const CallSite *> findObstacles(const GraphIndex &Index,
                                            llvm::ArrayRef<SymbolId> Goals);

} // namespace pta

#endif // PTA_QUERY_PATHS_H
