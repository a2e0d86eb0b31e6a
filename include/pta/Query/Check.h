//===- Check.h - Whether a program keeps to a policy ----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// docs/policies.md defines the verdicts. Each is about the analysed code under
/// one tier, and none depends on the other rules of the policy.
//===----------------------------------------------------------------------===//

#ifndef PTA_QUERY_CHECK_H
#define PTA_QUERY_CHECK_H

#include "pta/Query/Paths.h"
#include "pta/Query/Policy.h"
#include <memory>

namespace pta {

/// From best to worst.
enum class Verdict : uint8_t { Holds, Unknown, Violated };

/// Something about a line of the policy that its author may not expect.
struct RuleWarning {
  unsigned Line;
  std::string Message;
};

struct RuleResult {
  const Rule *Checked = nullptr;
  Verdict Outcome = Verdict::Holds;
  /// Gave the verdict. The sites and edges below point into it.
  std::shared_ptr<const CallGraph> Graph = {};
  std::vector<Tier> Tried = {};

  /// The witnesses of a violation. If the verdict is unknown, paths that do not
  /// count, because they are too long, inexact, or leave through an open site.
  std::vector<CallPath> Paths = {};
  bool HasMorePaths = false;
  /// Direct calls ended the climb, and the other paths of the tier are left
  /// out.
  bool OmitsIndirectPaths = false;

  // What stands in the way, if the verdict is unknown.
  bool CutByDepth = false;
  bool CutByExactness = false;
  /// What Loads bring in may call a function that leads to a forbidden one.
  bool LoadsMayLead = false;
  /// Those that could lead to a forbidden function, the most telling first.
  std::vector<const CallSite *> OpenSites = {};
  /// The calls of `dlsym`, if it may be where their pointers come from.
  std::vector<const CallSite *> Lookups = {};
  /// Forbidden functions without facts that unseen code may have been handed,
  /// each with a place that takes its address.
  std::vector<Target> Exposed = {};

  // What the verdict is about.
  size_t NumStarts = 0;
  /// The functions of `from` that no root reaches, analysed as roots.
  std::vector<SymbolId> AddedRoots = {};
  /// Reached. Their callbacks were followed, and their insides were not.
  std::vector<SymbolId> UnseenFunctions = {};
  /// The calls of `dlopen` that were reached, unless the rule is violated.
  std::vector<const CallSite *> Loads = {};
  /// Reached, and open, but unable to call a forbidden function themselves.
  size_t NumOtherOpenSites = 0;
  std::vector<RuleWarning> Warnings = {};
};

struct PolicyResult {
  const Policy *Checked = nullptr;
  std::vector<RuleResult> Rules;

  /// The worst of the rules.
  Verdict outcome() const;
};

/// Builds the graph of the program, with the roots that it has at the time.
using GraphBuilder = llvm::function_ref<llvm::Expected<CallGraph>(Tier)>;

/// \p Fallback serves the rules that have no tier; without it they climb the
/// ladder. \p Build is called once for each tier and set of added roots, which
/// \p Input has meanwhile. Names are checked first, and errors about them read
/// `file:line: cause`.
llvm::Expected<PolicyResult> checkPolicy(Program &Input, const Policy &Rules,
                                         std::optional<Tier> Fallback,
                                         GraphBuilder Build);

} // namespace pta

#endif // PTA_QUERY_CHECK_H
