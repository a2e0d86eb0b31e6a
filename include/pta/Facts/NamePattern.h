//===- NamePattern.h - Functions as people name them ----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// docs/queries.md gives the rules.
//===----------------------------------------------------------------------===//

#ifndef PTA_FACTS_NAMEPATTERN_H
#define PTA_FACTS_NAMEPATTERN_H

#include "pta/Facts/FunctionName.h"
#include "pta/Facts/Ids.h"
#include "llvm/Support/GlobPattern.h"
#include <memory>
#include <optional>

namespace pta {

class NamePattern {
public:
  explicit NamePattern(llvm::StringRef Text);

  /// From worst to best.
  enum Match : uint8_t { None, Trailing, Whole };

  /// Demangles only a name that has all the identifiers of the pattern.
  Match match(llvm::StringRef LinkageName) const;

private:
  void makeGlob();
  void findIdentifiers();
  Match matchParts(const FunctionName &Name) const;
  Match matchGlob(const FunctionName &Name) const;

  std::string Text;
  /// In canonical spelling.
  FunctionName Wanted;
  bool IsAnchored;
  /// What a mangled name must contain.
  llvm::SmallVector<std::string, 2> Identifiers;
  std::optional<llvm::GlobPattern> Glob;
  /// The glob points into this.
  std::shared_ptr<std::string> GlobText;
};

/// Keeps the best matches of a pattern, so that `open` means the C function if
/// there is one, and not every method of that name too.
class BestMatches {
public:
  explicit BestMatches(llvm::StringRef Text) : Pattern(Text) {}

  void offer(llvm::StringRef LinkageName, SymbolId Id);
  /// In the order of the offers.
  const std::vector<SymbolId> &ids() const { return Found; }

private:
  NamePattern Pattern;
  NamePattern::Match Best = NamePattern::Trailing;
  std::vector<SymbolId> Found;
};

} // namespace pta

#endif // PTA_FACTS_NAMEPATTERN_H
