//===- Passes.h - The passes that opt and ld.lld can name -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// `cg-T` for each tier T, and `print<pta-callgraph>`. docs/plugin.md describes
/// their parameters and their output.
//===----------------------------------------------------------------------===//

#ifndef PTA_PASSES_PASSES_H
#define PTA_PASSES_PASSES_H

#include "llvm/Support/Error.h"
#include <functional>

namespace llvm {
class PassBuilder;
} // namespace llvm

namespace pta {

/// A pass can return neither text nor an error, so the driver takes them.
struct PassHost {
  llvm::raw_ostream *Listing; ///< For `print<pta-callgraph>`.
  std::function<void(llvm::StringRef)> Note;
  std::function<void(llvm::Error)> Fail;
};

void registerPasses(llvm::PassBuilder &Builder, PassHost Host);

} // namespace pta

#endif // PTA_PASSES_PASSES_H
