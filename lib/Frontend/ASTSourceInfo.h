//===- ASTSourceInfo.h - Answers from Clang's AST -------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef PTA_LIB_FRONTEND_ASTSOURCEINFO_H
#define PTA_LIB_FRONTEND_ASTSOURCEINFO_H

#include "pta/Extract/Extract.h"
#include <memory>

namespace clang {
class CompilerInstance;
} // namespace clang

namespace pta {

/// Describes \p Generated, which \p Compiler has just made from an AST that is
/// still alive. Fails if the compiler runs no code generator.
llvm::Expected<std::unique_ptr<SourceInfo>>
createSourceInfo(clang::CompilerInstance &Compiler, llvm::Module &Generated);

} // namespace pta

#endif // PTA_LIB_FRONTEND_ASTSOURCEINFO_H
