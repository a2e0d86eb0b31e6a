//===- NameIndex.h - Finds the model of a linkage name --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Every function of a program is looked up, and most have no model. Globs are
/// sorted by their literal prefix, so that a name is held only against those
/// that it starts with, and a glob is compiled only once some name gets that
/// far.
//===----------------------------------------------------------------------===//

#ifndef PTA_NAMEINDEX_H
#define PTA_NAMEINDEX_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/Support/GlobPattern.h"

namespace pta {

class Model;

class NameIndex {
public:
  /// Fails for a malformed glob, which must not be added.
  static llvm::Error check(llvm::StringRef Pattern);

  /// Does not copy \p Pattern. An exact name replaces an earlier one. Of the
  /// globs that match, that with the highest \p Priority wins.
  void add(llvm::StringRef Pattern, const Model &Found, unsigned Priority);
  void reserve(size_t MoreNames) { Exact.reserve(Exact.size() + MoreNames); }
  /// Must come between add and find.
  void seal();

  const Model *find(llvm::StringRef Name) const;

private:
  struct Glob {
    llvm::StringRef Prefix;
    llvm::StringRef Pattern;
    const Model *Found;
    unsigned Priority;
    /// The last glob before this one whose prefix starts this one's, or -1.
    int Enclosing = -1;
    mutable std::unique_ptr<llvm::GlobPattern> Compiled = nullptr;

    bool matches(llvm::StringRef Name) const;
  };

  /// The last glob up to \p Index whose prefix starts \p Name, or -1.
  int enclosing(int Index, llvm::StringRef Name) const;

  llvm::DenseMap<llvm::StringRef, const Model *> Exact;
  std::vector<Glob> Globs;
};

} // namespace pta

#endif // PTA_NAMEINDEX_H
