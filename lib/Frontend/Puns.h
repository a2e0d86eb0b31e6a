//===- Puns.h - Where a unit goes round the type system -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Source types may narrow a call only if no function reaches it under another
/// type. This finds the evidence to the contrary: casts, unions, byte copies
/// between types, and arguments that no prototype checks.
//===----------------------------------------------------------------------===//

#ifndef PTA_LIB_FRONTEND_PUNS_H
#define PTA_LIB_FRONTEND_PUNS_H

#include "CodeGenView.h"
#include "TypeNames.h"
#include "llvm/ADT/DenseSet.h"

namespace clang {
class CallExpr;
class CastExpr;
class DeclRefExpr;
} // namespace clang

namespace pta {

class Puns {
public:
  Puns(CodeGenView Generator, TypeNames &Names)
      : Generator(Generator), Names(Names) {}

  /// Reads a function or variable, and the constants that it may have folded.
  void scan(const clang::Decl &Emitted);
  void addUnion(const clang::RecordDecl &Union);

  bool isAddressCast(llvm::StringRef LinkageName) const {
    return CastFunctions.contains(LinkageName);
  }
  bool isReinterpreted(const clang::RecordDecl &Definition) const {
    return Reinterpreted.contains(&Definition);
  }
  /// Whether a call of this type may reach a function that shows no cast.
  bool mayCallAnyType(SourceType Call) const {
    return llvm::is_contained(UncheckedCalls, Call);
  }
  /// Sorted.
  std::vector<SourceType> castTypes() const;

private:
  void visit(const clang::Stmt &Code);
  void visitReference(const clang::DeclRefExpr &Reference);
  void visitAddress(const clang::Expr &Object);
  void visitCast(const clang::CastExpr &Cast);
  void visitCall(const clang::CallExpr &Call);
  void follow(const clang::Decl *Used);

  void convertValue(const clang::Expr &Value, clang::QualType To);
  void loseType(const clang::Expr &Value);
  void overlay(clang::QualType First, clang::QualType Second);
  void noteUntyped(const clang::RecordDecl *Record, uint64_t Prefix = 0);
  void markReinterpreted(clang::QualType Type);
  void markFunctionsIn(clang::QualType Type);
  void markCallsThrough(clang::QualType Object);
  void markCallbacksOf(const clang::FunctionType &Type);

  CodeGenView Generator;
  TypeNames &Names;
  llvm::SmallVector<const clang::Decl *> Pending;
  llvm::DenseSet<const clang::Decl *> Scanned;
  llvm::DenseSet<llvm::StringRef> CastFunctions;
  llvm::DenseSet<const clang::RecordDecl *> Reinterpreted;
  llvm::DenseSet<const clang::Type *> MarkedTypes;
  llvm::DenseSet<const clang::Type *> Overlaid;
  llvm::DenseSet<std::pair<const clang::RecordDecl *, uint64_t>> Untyped;
  /// By the shape of an untyped record up to a callback, the first one seen.
  llvm::DenseMap<uint64_t, const clang::FunctionType *> CallbackAfter;
  std::vector<SourceType> CastTypes;
  std::vector<SourceType> UncheckedCalls;
};

} // namespace pta

#endif // PTA_LIB_FRONTEND_PUNS_H
