//===- CallTargets.h - Shows the targets of each call ---------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef PTA_LIB_PASSES_CALLTARGETS_H
#define PTA_LIB_PASSES_CALLTARGETS_H

#include "pta/Passes/ModuleGraph.h"

namespace llvm {
class raw_ostream;
} // namespace llvm

namespace pta {

/// Gives `!pta.targets` to each reachable call through a pointer, and takes it
/// from every other call.
void attachTargets(llvm::Module &Source, const ModuleGraph &Graph);

/// Prints a line for each call through a pointer, under its function.
void printTargets(const llvm::Module &Source, const ModuleGraph &Graph,
                  llvm::raw_ostream &Out);

} // namespace pta

#endif // PTA_LIB_PASSES_CALLTARGETS_H
