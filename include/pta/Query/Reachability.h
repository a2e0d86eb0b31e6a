//===- Reachability.h - Whether some functions can reach others -----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The question is put as a rule that forbids the goals, so a question and a
/// policy never disagree.
//===----------------------------------------------------------------------===//

#ifndef PTA_QUERY_REACHABILITY_H
#define PTA_QUERY_REACHABILITY_H

#include "pta/Query/Check.h"

namespace pta {

struct PathQuestion {
  /// Names as they were typed. No start stands for the roots, tests included.
  std::vector<std::string> From = {}, To = {}, ExceptThrough = {};
  /// Only its bounds and its filter are read.
  PathQuery Bounds = {};
};

enum class Reachability : uint8_t { Reachable, NotReachable, Unknown };

struct PathAnswer {
  PathQuestion Asked;
  Reachability Outcome = Reachability::Unknown;
  /// The functions that the goals name, sorted by id.
  std::vector<SymbolId> Goals = {};
  /// Within the bounds. If the outcome is unknown, each path leaves through an
  /// open site.
  PathResult Found = {};
  /// The verdict without the bounds, with the graph and what stands in the way.
  RuleResult Unbounded = {};
  /// What Unbounded points into.
  std::unique_ptr<Policy> Rules = {};
};

/// Fails before it builds a graph if a name matches nothing, unless that is a
/// goal which may be a library's function, as `system` is.
llvm::Expected<PathAnswer> answerQuestion(Program &Input, PathQuestion Asked,
                                          Tier Precision, GraphBuilder Build);

/// A graph that has the calls of some functions, whether or not a root reaches
/// them.
struct CoveringGraph {
  std::vector<SymbolId> Functions;
  /// Those that no root reaches, which were analysed as roots.
  std::vector<SymbolId> AddedRoots = {};
  std::shared_ptr<const CallGraph> Graph = {};
};

llvm::Expected<CoveringGraph> coverFunctions(Program &Input,
                                             llvm::StringRef Name,
                                             Tier Precision,
                                             GraphBuilder Build);

} // namespace pta

#endif // PTA_QUERY_REACHABILITY_H
