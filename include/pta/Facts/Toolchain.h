//===- Toolchain.h - Names that the toolchain gives or uses ---------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// What compilers, linkers and runtime libraries add to a program is not the
/// user's code, so it is not reported as code without facts.
//===----------------------------------------------------------------------===//

#ifndef PTA_FACTS_TOOLCHAIN_H
#define PTA_FACTS_TOOLCHAIN_H

#include "llvm/ADT/StringRef.h"

namespace pta {

/// A program may define this function in place of the runtime library's, and
/// the library then calls it: `malloc`, `operator new` and their like.
bool isReplaceable(llvm::StringRef Name);

/// `dlopen` and its like. What they load may use any export by name.
bool loadsCode(llvm::StringRef Name);

/// The compiler, the linker, a start-up file or a static part of the runtime
/// defines this symbol, or calls it if the program defines it.
bool isToolchainSymbol(llvm::StringRef Name);

/// The same for the source file that a symbol table names.
bool isToolchainFile(llvm::StringRef Name);

/// The loader, or a C, C++ or sanitizer runtime library, by its file name and
/// the version of one of its exports.
bool isRuntimeLibrary(llvm::StringRef Name, llvm::StringRef Version);

/// Whether \p Name, or what it was before the optimiser or the linker added
/// suffixes such as `.cold`, `.resume` or `.3`, is known.
bool isDerivedFrom(llvm::StringRef Name,
                   llvm::function_ref<bool(llvm::StringRef)> IsKnown);

} // namespace pta

#endif // PTA_FACTS_TOOLCHAIN_H
