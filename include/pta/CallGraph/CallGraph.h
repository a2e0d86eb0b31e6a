//===- CallGraph.h - What each call can reach, and why --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// One graph type serves every tier. A call that can happen is a target of its
/// site, or the site is open and says why.
//===----------------------------------------------------------------------===//

#ifndef PTA_CALLGRAPH_CALLGRAPH_H
#define PTA_CALLGRAPH_CALLGRAPH_H

#include "pta/CallGraph/Tier.h"
#include "pta/Facts/Program.h"
#include "pta/Solver/HeapNaming.h"
#include "pta/Solver/Inquiry.h"
#include "pta/Solver/Resolution.h"
#include <optional>

namespace pta {

class ModelSet;

enum class EdgeKind : uint8_t { Direct, Virtual, Indirect, Callback };

struct CallSite {
  /// A defined function; for a callback, a library function or External.
  SymbolId Caller = SymbolId::None;
  uint32_t Index = 0; ///< Into Body::Calls, if the caller is defined.
  EdgeKind Kind = EdgeKind::Direct;
  OpenReason Open = OpenReason::Complete;
  /// A budget ran out, and CallGraph::Answered gave or bounded the targets.
  bool Coarsened = false;
  Position Where = {};
  uint32_t FirstTarget = 0;
  uint32_t NumTargets = 0;

  bool isOpen() const { return Open != OpenReason::Complete; }
};

struct CallGraph {
  Tier Requested;
  /// Coarser than Requested if a budget ran out for some sites.
  Tier Answered;
  /// Of reachable callers, sorted by caller id and then index. An unseen
  /// function has one open callback site, with no targets: it leads to
  /// External, whose one site lists all that unseen code may call. External is
  /// also a root, if it has targets, because the runtime is always there.
  std::vector<CallSite> Sites;
  /// Each site's targets are sorted by id, and do not list External.
  std::vector<Target> Targets;
  /// Functions only, sorted by id.
  std::vector<Root> Roots;
  /// Reachable functions with neither facts nor a model, sorted by id.
  std::vector<SymbolId> UnseenFunctions;

  llvm::ArrayRef<Target> targetsOf(const CallSite &Site) const {
    return llvm::ArrayRef(Targets).slice(Site.FirstTarget, Site.NumTargets);
  }
  bool isCoarsened() const { return Requested != Answered; }
};

struct AnalysisOptions {
  Tier Precision;
  /// What the tier may spend. The defaults grow with the program.
  std::optional<uint64_t> MaxSteps = {}, MaxBytes = {};
  HeapNaming Heap = HeapNaming::BySite;
  Inquiry *Questions =
      nullptr; ///< Is answered by the tier that gives the graph.
};

/// Fails only if the facts are damaged.
llvm::Expected<CallGraph> buildCallGraph(const Program &Input,
                                         const ModelSet &Models,
                                         const AnalysisOptions &Options);

} // namespace pta

#endif // PTA_CALLGRAPH_CALLGRAPH_H
