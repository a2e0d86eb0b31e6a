//===- Assembly.h - Facts as module-level assembly ------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// A blob travels through the compiler as assembly that fills `.debug_pta`, so
/// it survives in IR, and `llvm-link` concatenates blobs as a linker would.
//===----------------------------------------------------------------------===//

#ifndef PTA_FACTS_ASSEMBLY_H
#define PTA_FACTS_ASSEMBLY_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <string>

namespace pta {

/// Whole lines, for Module::appendModuleInlineAsm.
std::string toAssembly(llvm::StringRef Blob);

/// The concatenated blobs in \p ModuleAsm, empty if there are none.
llvm::Expected<std::string> fromAssembly(llvm::StringRef ModuleAsm);

/// \p ModuleAsm without its blobs: the assembly that the user wrote.
std::string withoutFacts(llvm::StringRef ModuleAsm);

} // namespace pta

#endif // PTA_FACTS_ASSEMBLY_H
