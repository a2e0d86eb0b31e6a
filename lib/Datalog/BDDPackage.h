//===- BDDPackage.h - BuDDy, with ownership and errors --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Starts and stops BuDDy, counts its references, and catches its errors. After
/// the first error every operation gives the empty set at once, so a client
/// checks status() only before it trusts a result.
///
/// Variables are never reordered: a variable's number is its level.
//===----------------------------------------------------------------------===//

#ifndef PTA_LIB_DATALOG_BDDPACKAGE_H
#define PTA_LIB_DATALOG_BDDPACKAGE_H

#include "pta/Datalog/BDDEngine.h"
#include <csetjmp>
#include <utility>

namespace pta::datalog {

/// A counted reference to a node. It must not outlive its Package.
class BDD {
public:
  BDD() = default; ///< The empty set.
  static BDD all() { return BDD(1); }

  BDD(const BDD &Other) : BDD(Other.Node) {}
  BDD(BDD &&Other) : Node(std::exchange(Other.Node, 0)) {}
  BDD &operator=(BDD Other) {
    std::swap(Node, Other.Node);
    return *this;
  }
  ~BDD();

  bool empty() const { return Node == 0; }
  int id() const { return Node; }

private:
  friend class Package;
  explicit BDD(int Node);

  int Node = 0;
};

class Package {
public:
  /// A substitution of variables, which the package owns.
  struct Renaming {
    void *Pairs = nullptr;
    bool KeepsOrder = true;
  };
  struct Node {
    int Level, Low, High;
  };

  static llvm::Expected<std::unique_ptr<Package>>
  start(unsigned Levels, const BDDHints &Hints, const BDDOptions &Opts);
  Package(const Package &) = delete;
  ~Package();

  llvm::Error status() const;
  bool isExhausted() const;

  /// \p High where the variable is set, \p Low elsewhere. It takes constant
  /// time if both lie below \p Level.
  BDD branch(int Level, const BDD &Low, const BDD &High);
  BDD choose(const BDD &If, const BDD &Then, const BDD &Else);
  BDD intersect(const BDD &A, const BDD &B);
  BDD unite(const BDD &A, const BDD &B);
  /// BuDDy's own difference would walk all of \p B even where \p A is empty.
  BDD subtract(const BDD &A, const BDD &B) { return choose(B, BDD(), A); }
  /// Intersects, and projects away the variables that are set in \p Dropped.
  BDD join(const BDD &A, const BDD &B, const BDD &Dropped);

  /// \p Moves has a pair (from, to) for each variable of the diagrams that will
  /// be renamed, even for those that stay.
  Renaming makeRenaming(llvm::MutableArrayRef<std::pair<int, int>> Moves);
  BDD rename(const BDD &Of, Renaming By);

  /// \p Id must not be a terminal, which are 0 and 1.
  Node node(int Id) const;

private:
  explicit Package(const BDDOptions &Opts) : Opts(Opts) {}

  template <typename Result, typename... Parameters>
  Result call(Result (*Function)(Parameters...), Parameters... Arguments);
  /// Leaves the current operation, which call() repeats unless it has failed.
  void interrupt();
  static void onError(int Code);
  static void onCollection(int IsBefore, void *Statistics);

  BDDOptions Opts;
  int Failure = 0;
  uint64_t TooLargeForCaches = 0; ///< A size of the node table.
  std::jmp_buf *Escape = nullptr;
};

} // namespace pta::datalog

#endif // PTA_LIB_DATALOG_BDDPACKAGE_H
