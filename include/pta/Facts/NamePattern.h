//===- NamePattern.h - Functions as people name them ----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef PTA_FACTS_NAMEPATTERN_H
#define PTA_FACTS_NAMEPATTERN_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/GlobPattern.h"
#include <optional>
#include <string>

namespace pta {

/// The linkage name and, if that is mangled, the demangled name with and
/// without its parameters.
llvm::SmallVector<std::string, 3> spellingsOf(llvm::StringRef LinkageName);

/// A glob, or a name that only looks like one, as `operator[]` does.
class NamePattern {
public:
  /// \p Text must outlive the pattern.
  explicit NamePattern(llvm::StringRef Text);

  bool matches(llvm::ArrayRef<std::string> Spellings) const;

private:
  llvm::StringRef Text;
  std::optional<llvm::GlobPattern> Glob;
};

} // namespace pta

#endif // PTA_FACTS_NAMEPATTERN_H
