//===- DeadCode.h - The user's functions that never run -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The unit is a function of the source. The variants of a constructor, the
/// instances of a template and the copies of a static function in a header are
/// one, and live if any of them is.
//===----------------------------------------------------------------------===//

#ifndef PTA_QUERY_DEADCODE_H
#define PTA_QUERY_DEADCODE_H

#include "pta/Query/GraphIndex.h"

namespace pta {

struct SourceFunction {
  /// In the order of their names. All have one position.
  std::vector<SymbolId> Symbols;
  bool IsVirtual = false; ///< A vtable holds it.
};

struct DeadCode {
  /// Both are sorted by file, line and name.
  std::vector<SourceFunction> Unreachable;
  /// Every path to these passes through a test.
  std::vector<SourceFunction> OnlyInTests;
  /// The open sites that could call one of them after all.
  std::vector<const CallSite *> Obstacles;
};

/// Leaves out what the compiler made, and what system headers define. Fails
/// only if the facts are damaged.
llvm::Expected<DeadCode> findDeadCode(const GraphIndex &Index);

} // namespace pta

#endif // PTA_QUERY_DEADCODE_H
