//===- CodeWalk.h - Visits the code of a declaration ----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef PTA_LIB_FRONTEND_CODEWALK_H
#define PTA_LIB_FRONTEND_CODEWALK_H

#include "llvm/ADT/STLFunctionalExtras.h"

namespace clang {
class Decl;
class Stmt;
} // namespace clang

namespace pta {

/// Where a statement is written, relative to the declaration that runs it.
enum class Written : bool { Here, InDefaultValue };

/// Visits every statement and expression that a function, or the initialiser of
/// a variable, evaluates. That includes implicit code and default values, but
/// not the bodies of lambdas, which are functions of their own.
void walkCode(const clang::Decl &Owner,
              llvm::function_ref<void(const clang::Stmt &, Written)> Visit);

} // namespace pta

#endif // PTA_LIB_FRONTEND_CODEWALK_H
