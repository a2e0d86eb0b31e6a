//===- CallIndex.cpp - From IR calls to call expressions ------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "CallIndex.h"
#include "CodeWalk.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace pta {

using CallInfo = SourceInfo::CallInfo;

static CallInfo join(CallInfo First, CallInfo Second) {
  return {join(First.Type, Second.Type), First.Receiver == Second.Receiver
                                             ? First.Receiver
                                             : ClassId::Unknown};
}

/// The class of an object, or of what a pointer points to, before it was
/// converted to a base.
static const CXXRecordDecl *staticClassOf(const Expr &Receiver) {
  const Expr *Object = Receiver.IgnoreParenBaseCasts();
  // A base's constructor may cast `this` down while its own vtable is in place.
  const Expr *Pointer = Object;
  if (const auto *Unary = dyn_cast<UnaryOperator>(Object))
    Pointer = Unary->getSubExpr()->IgnoreParenBaseCasts();
  if (const auto *Cast = dyn_cast<CastExpr>(Pointer);
      Cast && Cast->getCastKind() == CK_BaseToDerived)
    return nullptr;
  QualType Type = Object->getType();
  return Type->isPointerType() ? Type->getPointeeCXXRecordDecl()
                               : Type->getAsCXXRecordDecl();
}

/// Nothing if the code cannot become a virtual call or one through a pointer.
static std::optional<CallInfo> describe(const Stmt &Code, TypeNames &Names,
                                        ClassIndex &Classes) {
  if (const auto *Delete = dyn_cast<CXXDeleteExpr>(&Code))
    return CallInfo{SourceType::Unknown,
                    Classes.idOf(staticClassOf(*Delete->getArgument()))};
  const auto *Call = dyn_cast<CallExpr>(&Code);
  if (!Call)
    return std::nullopt;

  if (const FunctionDecl *Callee = Call->getDirectCallee()) {
    const auto *Method = dyn_cast<CXXMethodDecl>(Callee);
    if (!Method || !Method->isVirtual())
      return std::nullopt;
    CallInfo Info{Names.typeOf(*Method)};
    if (const auto *Member = dyn_cast<CXXMemberCallExpr>(Call))
      Info.Receiver =
          Classes.idOf(staticClassOf(*Member->getImplicitObjectArgument()));
    else if (isa<CXXOperatorCallExpr>(Call))
      Info.Receiver = Classes.idOf(staticClassOf(*Call->getArg(0)));
    return Info;
  }

  QualType Type = Call->getCallee()->getType();
  if (Type->isSpecificPlaceholderType(BuiltinType::BoundMember))
    Type = Expr::findBoundMemberType(Call->getCallee());
  else
    Type = Type->isPointerType() ? Type->getPointeeType() : QualType();
  const FunctionType *Function =
      Type.isNull() ? nullptr : Type->getAs<FunctionType>();
  return CallInfo{Function ? Names.typeOf(*Function) : SourceType::Unknown};
}

CallIndex::CallIndex(const Decl &Function, bool HasColumns, TypeNames &Names,
                     ClassIndex &Classes) {
  const SourceManager &Sources = Function.getASTContext().getSourceManager();
  walkCode(Function, [&](const Stmt &Code, Written Place) {
    std::optional<CallInfo> Info = describe(Code, Names, Classes);
    if (!Info)
      return;
    SourceLocation Start = cast<Expr>(Code).getExprLoc();
    if (Place == Written::InDefaultValue || Start.isInvalid()) {
      Anywhere = join(*Info, Anywhere.value_or(*Info));
      return;
    }
    // Clang 19 puts a macro's argument at the macro, and 22 where it is
    // written.
    for (SourceLocation Spot :
         {Sources.getExpansionLoc(Start), Sources.getFileLoc(Start)}) {
      PresumedLoc Where = Sources.getPresumedLoc(Spot);
      if (Where.isInvalid())
        continue;
      unsigned Column = HasColumns && llvm::isUInt<16>(Where.getColumn())
                            ? Where.getColumn()
                            : 0;
      CallInfo &Entry =
          Calls.try_emplace({Where.getLine(), Column}, *Info).first->second;
      Entry = join(Entry, *Info);
    }
  });
}

CallInfo CallIndex::at(unsigned Line, unsigned Column) const {
  auto Found = Calls.find({Line, Column});
  if (Found == Calls.end())
    return {};
  return join(Found->second, Anywhere.value_or(Found->second));
}

} // namespace pta
