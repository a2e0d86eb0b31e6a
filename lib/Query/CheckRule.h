//===- CheckRule.h - One rule, bound to a program -------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef PTA_LIB_QUERY_CHECKRULE_H
#define PTA_LIB_QUERY_CHECKRULE_H

#include "pta/Models/Models.h"
#include "pta/Query/Check.h"
#include "llvm/ADT/StringMap.h"

namespace pta {

/// The lists are sorted by id.
struct BoundRule {
  const Rule *Source = nullptr;
  /// Empty stands for the roots.
  std::vector<SymbolId> From = {};
  std::vector<SymbolId> Forbidden = {};
  /// The exceptions, and the tests unless they count.
  std::vector<SymbolId> Avoided = {};
  /// The tests among those.
  std::vector<SymbolId> AvoidedTests = {};
  /// The names in `forbid` that may also mean a function without facts, whether
  /// or not the program mentions one.
  std::vector<llvm::StringRef> OutsideNames = {};
  std::vector<RuleWarning> Warnings = {};
};

/// In CheckNames.cpp.
class RuleBinder {
public:
  RuleBinder(const Program &Input, const Policy &File)
      : Input(Input), File(File) {}

  llvm::Expected<BoundRule> bind(const Rule &Source);

private:
  struct Forbidden {
    std::vector<SymbolId> Matches;
    bool MayBeOutside = false;
    std::string Warning;
  };

  const Forbidden &findForbidden(llvm::StringRef Name);

  const Program &Input;
  const Policy &File;
  ModelSet Libraries = ModelSet::builtin();
  llvm::StringMap<Forbidden> Known;
};

inline llvm::Expected<BoundRule>
bindRule(const Program &Input, const Policy &File, const Rule &Source) {
  return RuleBinder(Input, File).bind(Source);
}

/// The verdict by one graph, which has \p AddedRoots. Leaves Graph and Tried.
RuleResult judge(const GraphIndex &Index, const BoundRule &Bound,
                 llvm::ArrayRef<SymbolId> AddedRoots);

/// Keeps only the witnesses that are made of direct calls, which every tier
/// has. Changes nothing and gives false if there is none.
bool keepDirectWitnesses(const GraphIndex &Index, const BoundRule &Bound,
                         RuleResult &Violation);

} // namespace pta

#endif // PTA_LIB_QUERY_CHECKRULE_H
