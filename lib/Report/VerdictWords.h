//===- VerdictWords.h - The sentences that verdicts are given in ----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Every format has the same ones. They are ready to be written, as the results
/// of a Styler are.
//===----------------------------------------------------------------------===//

#ifndef PTA_LIB_REPORT_VERDICTWORDS_H
#define PTA_LIB_REPORT_VERDICTWORDS_H

#include "pta/Report/Verdicts.h"

namespace pta {

/// `holds: not reachable under rta`, `unknown because of dlsym at x.c:4:3 ...`.
std::string describeVerdict(const Styler &Text, const RuleResult &Result);

/// `under rta`, and what answered instead if the budget ran out.
std::string describeTier(const CallGraph &Graph);

/// One thing that makes a verdict unknown.
struct Obstacle {
  llvm::StringRef Kind; ///< One word, for programs.
  std::string Cause;    ///< To follow "because of".
  /// None for a bound, which lies in the policy.
  SymbolId Function = SymbolId::None;
  Position Where = {};
  const CallSite *Site = nullptr;
};

/// The first \p Limit of them, the most telling first.
std::vector<Obstacle> listObstacles(const Styler &Text,
                                    const RuleResult &Result,
                                    size_t Limit = ~size_t(0));
size_t countObstacles(const RuleResult &Result);

/// What the verdict does not cover, or had to assume: a line for each.
std::vector<std::string> listCaveats(const Styler &Text,
                                     const RuleResult &Result);

} // namespace pta

#endif // PTA_LIB_REPORT_VERDICTWORDS_H
