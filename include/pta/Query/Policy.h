//===- Policy.h - Rules about what may reach what -------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// docs/policies.md describes the file.
//===----------------------------------------------------------------------===//

#ifndef PTA_QUERY_POLICY_H
#define PTA_QUERY_POLICY_H

#include "pta/CallGraph/Tier.h"
#include "llvm/Support/MemoryBufferRef.h"
#include <optional>
#include <vector>

namespace pta {

/// A name or a glob, and the line of the policy that has it.
struct RuleName {
  std::string Text;
  unsigned Line = 0;
};

struct Rule {
  std::string Name;
  unsigned Line = 0;
  std::vector<RuleName> From; ///< Empty stands for the roots.
  std::vector<RuleName> Forbid;
  std::vector<RuleName> ExceptThrough;
  bool IncludeTests = false;
  /// A path that is not exact makes the verdict unknown.
  bool ExactOnly = false;
  std::optional<uint32_t> MaxDepth; ///< In calls.
  uint32_t MaxPaths = 3;
  std::optional<Tier> Precision; ///< If unset, the ladder is climbed.
};

struct Policy {
  std::string Path;
  std::vector<Rule> Rules;
};

/// Errors read `file:line: cause`. Whatever would make a rule hold by mistake
/// is one: an empty list, no rules, or several names in one text.
llvm::Expected<Policy> readPolicy(llvm::MemoryBufferRef File);

} // namespace pta

#endif // PTA_QUERY_POLICY_H
