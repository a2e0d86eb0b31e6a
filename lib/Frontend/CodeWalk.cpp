//===- CodeWalk.cpp - Visits the code of a declaration --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "CodeWalk.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/ADT/SmallPtrSet.h"

using namespace clang;

namespace pta {

void walkCode(const Decl &Owner,
              llvm::function_ref<void(const Stmt &, Written)> Visit) {
  // Generated code nests too deeply for recursion.
  SmallVector<std::pair<const Stmt *, Written>, 64> Pending;
  llvm::SmallPtrSet<const Stmt *, 8> SharedValues;
  Written Place = Written::Here;
  auto Add = [&](const Stmt *Code) {
    if (Code)
      Pending.emplace_back(Code, Place);
  };

  const FunctionDecl *Definition = nullptr;
  if (const auto *Variable = dyn_cast<VarDecl>(&Owner))
    Add(Variable->getAnyInitializer());
  else if (const auto *Function = dyn_cast<FunctionDecl>(&Owner))
    Add(Function->getBody(Definition));
  if (const auto *Constructor =
          dyn_cast_if_present<CXXConstructorDecl>(Definition))
    for (const CXXCtorInitializer *Initializer : Constructor->inits())
      Add(Initializer->getInit());

  while (!Pending.empty()) {
    const Stmt *Code = nullptr;
    std::tie(Code, Place) = Pending.pop_back_val();
    if (const auto *Value = dyn_cast<Expr>(Code);
        Value && (Value->getType().isNull() || Value->isTypeDependent()))
      continue;
    Visit(*Code, Place);

    if (const auto *Lambda = dyn_cast<LambdaExpr>(Code)) {
      llvm::for_each(Lambda->capture_inits(), Add);
      continue;
    }
    llvm::for_each(Code->children(), Add);

    // These evaluate more than their children.
    if (const auto *List = dyn_cast<InitListExpr>(Code)) {
      Add(List->getArrayFiller());
    } else if (const auto *List = dyn_cast<CXXParenListInitExpr>(Code)) {
      Add(List->getArrayFiller());
    } else if (const auto *Shared = dyn_cast<OpaqueValueExpr>(Code)) {
      if (SharedValues.insert(Shared).second)
        Add(Shared->getSourceExpr());
    } else if (const auto *Region = dyn_cast<CapturedStmt>(Code)) {
      Add(Region->getCapturedStmt());
    } else if (const auto *Block = dyn_cast<BlockExpr>(Code)) {
      Add(Block->getBody());
    } else if (const auto *Default = dyn_cast<CXXDefaultArgExpr>(Code)) {
      Pending.emplace_back(Default->getExpr(), Written::InDefaultValue);
    } else if (const auto *Default = dyn_cast<CXXDefaultInitExpr>(Code)) {
      Pending.emplace_back(Default->getExpr(), Written::InDefaultValue);
    }
  }
}

} // namespace pta
