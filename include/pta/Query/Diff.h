//===- Diff.h - What changed between two call graphs ----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// An edge is a caller, a callee and a kind. Positions only show where to look,
/// so moving lines changes nothing.
//===----------------------------------------------------------------------===//

#ifndef PTA_QUERY_DIFF_H
#define PTA_QUERY_DIFF_H

#include "pta/Facts/Ids.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Allocator.h"
#include <memory>
#include <string>

namespace pta {

/// A call graph apart from its program.
struct Snapshot {
  enum class NodeId : uint32_t {};

  struct Place {
    llvm::StringRef File = {}; ///< Empty if unknown.
    uint32_t Line = 0;
    uint32_t Column = 0;
  };
  struct Node {
    llvm::StringRef Name;
    Place Where = {};
  };
  struct Edge {
    NodeId Caller, Callee;
    llvm::StringRef Kind; ///< As TSV has it.
    Place Where = {};
  };

  /// The caller of the roots, named `<root>`.
  static constexpr NodeId RootCaller = NodeId(0);

  std::string TierName;
  Table<NodeId, Node> Nodes = {{"<root>"}};
  std::vector<Edge> Edges = {};
  /// Owns the text that no Program does.
  std::shared_ptr<llvm::BumpPtrAllocator> Storage = {};
};

struct GraphDiff {
  /// What only one graph has, by ids and edges of that graph.
  struct Side {
    /// Sorted by name. Leaves out `<external>`.
    std::vector<Snapshot::NodeId> Functions;
    /// Sorted by the name of the caller, and then by position. An edge that
    /// several sites have is that of the first.
    std::vector<Snapshot::Edge> Edges;
  };

  Side Lost, Gained;
};

GraphDiff diffGraphs(const Snapshot &Old, const Snapshot &New);

} // namespace pta

#endif // PTA_QUERY_DIFF_H
