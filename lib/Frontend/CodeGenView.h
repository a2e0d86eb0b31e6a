//===- CodeGenView.h - What Clang's code generator knows ------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The code generator knows which declaration became which global, struct type
/// or type id. Clang exports the functions that say so, but gives plugins no
/// way to reach the generator. All reliance on Clang's private parts is in this
/// class.
//===----------------------------------------------------------------------===//

#ifndef PTA_LIB_FRONTEND_CODEGENVIEW_H
#define PTA_LIB_FRONTEND_CODEGENVIEW_H

#include "clang/AST/Type.h"
#include <optional>

namespace llvm {
class Metadata;
class Type;
} // namespace llvm

namespace clang {
class ASTConsumer;
class CodeGenerator;
class FunctionDecl;
} // namespace clang

namespace pta {

/// Valid from the end of code generation until the AST is freed. No question
/// changes the module.
class CodeGenView {
public:
  /// Finds the generator among the consumers that \p Root feeds.
  static std::optional<CodeGenView> find(clang::ASTConsumer &Root);

  /// Null for what the compiler made up, such as a thunk.
  const clang::Decl *declOf(llvm::StringRef LinkageName) const;
  /// \p Function is neither a constructor nor a destructor.
  llvm::StringRef linkageNameOf(const clang::FunctionDecl &Function) const;
  llvm::Type *typeOf(const clang::RecordDecl &Definition) const;
  /// What stands for the class in type tests and in `!type`.
  const llvm::Metadata *typeIdOf(const clang::RecordDecl &Definition) const;

private:
  explicit CodeGenView(clang::CodeGenerator &Generator)
      : Generator(&Generator) {}

  clang::CodeGenerator *Generator;
};

} // namespace pta

#endif // PTA_LIB_FRONTEND_CODEGENVIEW_H
