//===- Puns.cpp - Where a unit goes round the type system -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Puns.h"
#include "CodeWalk.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/Builtins.h"

using namespace clang;

namespace pta {

/// Strips what does not change how the bytes of an object are read.
static const Type *elementOf(QualType Object) {
  const Type *Element = Object->getBaseElementTypeUnsafe();
  if (const auto *Atomic = Element->getAs<AtomicType>())
    return elementOf(Atomic->getValueType());
  return Element->getCanonicalTypeInternal().getTypePtr();
}

static const RecordDecl *definitionOf(const Type *Object) {
  const RecordDecl *Record = Object->getAsRecordDecl();
  return Record ? Record->getDefinition() : nullptr;
}

/// The type of a function, or of the function that a pointer points to.
static const FunctionType *functionOf(QualType Value) {
  QualType Pointee = Value->getPointeeType();
  return (Pointee.isNull() ? Value : Pointee)->getAs<FunctionType>();
}

static void forEachPart(const RecordDecl &Definition,
                        llvm::function_ref<void(QualType)> Visit) {
  if (const auto *Class = dyn_cast<CXXRecordDecl>(&Definition))
    for (const CXXBaseSpecifier &Base : Class->bases())
      Visit(Base.getType());
  for (const FieldDecl *Field : Definition.fields())
    Visit(Field->getType());
}

static bool derivesFrom(const Type *Derived, const Type *Base) {
  const auto *Class = dyn_cast_if_present<CXXRecordDecl>(definitionOf(Derived));
  const CXXRecordDecl *BaseClass = Base->getAsCXXRecordDecl();
  return Class && BaseClass && Class->isDerivedFrom(BaseClass);
}

/// Inheritance as C has it: \p Inner is the first member, at any depth.
static bool startsWith(const Type *Outer, const Type *Inner) {
  const RecordDecl *Record = definitionOf(Outer);
  if (!Record || Record->field_empty())
    return false;
  if (const auto *Class = dyn_cast<CXXRecordDecl>(Record);
      Class && !Class->isStandardLayout())
    return false;
  const Type *First = elementOf(Record->field_begin()->getType());
  return First == Inner || startsWith(First, Inner);
}

/// The function that \p Value is the address of, as in `f`, `&f` or `*f`.
static const FunctionDecl *namedFunction(const Expr &Value) {
  const Expr *Bare = Value.IgnoreParens();
  if (const auto *Cast = dyn_cast<ImplicitCastExpr>(Bare);
      Cast && Cast->getCastKind() == CK_FunctionToPointerDecay)
    return namedFunction(*Cast->getSubExpr());
  if (const auto *Unary = dyn_cast<UnaryOperator>(Bare))
    return Unary->getOpcode() == UO_AddrOf || Unary->getOpcode() == UO_Deref
               ? namedFunction(*Unary->getSubExpr())
               : nullptr;
  const auto *Reference = dyn_cast<DeclRefExpr>(Bare);
  const auto *Function =
      Reference ? dyn_cast<FunctionDecl>(Reference->getDecl()) : nullptr;
  // A pointer to a virtual method stands for its overriders too.
  const auto *Method = dyn_cast_if_present<CXXMethodDecl>(Function);
  return Method && Method->isVirtual() ? nullptr : Function;
}

/// The operand of a chain of casts that keep the address, such as `(void *)p`.
static const Expr &originOf(const Expr &Address) {
  const auto *Cast = dyn_cast<CastExpr>(Address.IgnoreParens());
  bool KeepsAddress =
      Cast && llvm::is_contained({CK_BitCast, CK_NoOp, CK_PointerToIntegral,
                                  CK_IntegralToPointer},
                                 Cast->getCastKind());
  return KeepsAddress ? originOf(*Cast->getSubExpr()) : Address;
}

void Puns::scan(const Decl &Emitted) {
  follow(&Emitted);
  while (!Pending.empty())
    walkCode(*Pending.pop_back_val(),
             [&](const Stmt &Code, Written) { visit(Code); });
}

void Puns::follow(const Decl *Used) {
  if (Scanned.insert(Used->getCanonicalDecl()).second)
    Pending.push_back(Used);
}

void Puns::addUnion(const RecordDecl &Union) {
  forEachPart(Union, [&](QualType Member) {
    markReinterpreted(Member);
    markFunctionsIn(Member);
  });
}

std::vector<SourceType> Puns::castTypes() const {
  std::vector<SourceType> Sorted = CastTypes;
  llvm::erase(Sorted, SourceType::Unknown);
  llvm::sort(Sorted);
  Sorted.erase(llvm::unique(Sorted), Sorted.end());
  return Sorted;
}

void Puns::visit(const Stmt &Code) {
  // A constant may be folded from code that is never emitted.
  auto FollowConstant = [&](const ValueDecl *Used) {
    const auto *Variable = dyn_cast<VarDecl>(Used);
    const auto *Function = dyn_cast<FunctionDecl>(Used);
    if ((Function && Function->isConstexpr()) ||
        (Variable && !isa<ParmVarDecl>(Variable) &&
         (Variable->hasGlobalStorage() || Variable->isConstexpr())))
      follow(Used);
  };

  if (const auto *Cast = dyn_cast<CastExpr>(&Code)) {
    visitCast(*Cast);
  } else if (const auto *Reference = dyn_cast<DeclRefExpr>(&Code)) {
    FollowConstant(Reference->getDecl());
    visitReference(*Reference);
  } else if (const auto *Member = dyn_cast<MemberExpr>(&Code)) {
    FollowConstant(Member->getMemberDecl());
  } else if (const auto *Unary = dyn_cast<UnaryOperator>(&Code)) {
    if (Unary->getOpcode() == UO_AddrOf)
      visitAddress(*Unary->getSubExpr());
  } else if (const auto *Call = dyn_cast<CallExpr>(&Code)) {
    visitCall(*Call);
  } else if (const auto *Construct = dyn_cast<CXXConstructExpr>(&Code)) {
    const CXXConstructorDecl *Constructor = Construct->getConstructor();
    FollowConstant(Constructor);
    for (unsigned I = Constructor->getNumParams(); I < Construct->getNumArgs();
         ++I)
      loseType(*Construct->getArg(I));
  } else if (isa<AsmStmt>(Code)) {
    for (const Stmt *Operand : Code.children())
      loseType(*cast<Expr>(Operand));
  }
}

/// One symbol can be declared with several types, with no cast in sight.
void Puns::visitReference(const DeclRefExpr &Reference) {
  const auto *Function = dyn_cast<FunctionDecl>(Reference.getDecl());
  if (!Function)
    return;
  if (const auto *Weak = Function->getAttr<WeakRefAttr>()) {
    CastFunctions.insert(Weak->getAliasee());
    return;
  }
  bool Unchecked = Reference.getType()->isFunctionNoProtoType();
  if (!Unchecked && !Function->isExternC() &&
      !Function->hasAttr<AsmLabelAttr>())
    return;
  StringRef Name = Generator.linkageNameOf(*Function);
  const auto *Emitted =
      dyn_cast_if_present<FunctionDecl>(Generator.declOf(Name));
  if (Unchecked || (Emitted && Emitted != Function &&
                    Names.typeOf(*Emitted) != Names.typeOf(*Function)))
    CastFunctions.insert(Name);
}

/// The address of a first member converts a record to its base with no cast.
void Puns::visitAddress(const Expr &Object) {
  const auto *Member = dyn_cast<MemberExpr>(Object.IgnoreParens());
  const auto *Field =
      Member ? dyn_cast<FieldDecl>(Member->getMemberDecl()) : nullptr;
  if (!Field || Field->getFieldIndex() || !Field->getType()->isRecordType())
    return;
  noteUntyped(Field->getParent());
  visitAddress(*Member->getBase());
}

void Puns::visitCast(const CastExpr &Cast) {
  const Expr &Operand = *Cast.getSubExpr();
  switch (Cast.getCastKind()) {
  case CK_NoOp: // In C, `int ()` converts to any prototype in this way.
    if (functionOf(Operand.getType()))
      convertValue(Operand, Cast.getType());
    break;
  case CK_BitCast:
  case CK_PointerToIntegral:
  case CK_IntegralToPointer:
  case CK_ReinterpretMemberPointer:
    convertValue(Operand, Cast.getType());
    if (QualType Origin = originOf(Operand).getType();
        !functionOf(Origin) && !functionOf(Cast.getType()))
      overlay(Origin, Cast.getType());
    break;
  case CK_LValueBitCast:
  case CK_LValueToRValueBitCast:
    overlay(Operand.getType(), Cast.getType());
    break;
  default:
    break;
  }
}

void Puns::visitCall(const CallExpr &Call) {
  const FunctionDecl *Callee = Call.getDirectCallee();
  if (Callee && Call.getNumArgs() >= 2 &&
      llvm::is_contained<std::initializer_list<unsigned>>(
          {Builtin::BImemcpy, Builtin::BImemmove, Builtin::BImempcpy,
           Builtin::BIbcopy},
          Callee->getMemoryFunctionKind()))
    overlay(originOf(*Call.getArg(0)).getType(),
            originOf(*Call.getArg(1)).getType());

  // An operator has no variadic arguments unless it is `()`, and it lists the
  // object among its arguments, so counting from its parameters errs safely.
  QualType CalleeType = Call.getCallee()->getType();
  if (Callee)
    CalleeType = Callee->getType();
  else if (CalleeType->isSpecificPlaceholderType(BuiltinType::BoundMember))
    CalleeType = Expr::findBoundMemberType(Call.getCallee());
  const FunctionType *Type =
      CalleeType.isNull() ? nullptr : functionOf(CalleeType);
  const auto *Prototype = dyn_cast_if_present<FunctionProtoType>(Type);
  if (Prototype && !Prototype->isVariadic())
    return;
  for (unsigned I = Prototype ? Prototype->getNumParams() : 0;
       I < Call.getNumArgs(); ++I)
    loseType(*Call.getArg(I));
}

void Puns::convertValue(const Expr &Value, QualType To) {
  const FunctionType *Source = functionOf(Value.getType());
  const FunctionType *Target = functionOf(To);
  if (!Source && !Target)
    return overlay(Value.getType(), To);
  if (Source && Target && isa<FunctionProtoType>(Source) &&
      isa<FunctionProtoType>(Target) &&
      Value.getType()->isMemberPointerType() == To->isMemberPointerType()) {
    const auto *From = cast<FunctionProtoType>(Source);
    const auto *Into = cast<FunctionProtoType>(Target);
    auto Same = [](QualType First, QualType Second) {
      return elementOf(First) == elementOf(Second);
    };
    if (Same(From->getReturnType(), Into->getReturnType()) &&
        std::ranges::equal(From->param_types(), Into->param_types(), Same))
      return;
  }
  if (Target)
    markCallbacksOf(*Target);
  if (Source)
    loseType(Value);
}

void Puns::loseType(const Expr &Value) {
  if (const FunctionDecl *Function = namedFunction(Value)) {
    CastFunctions.insert(Generator.linkageNameOf(*Function));
    markCallbacksOf(*Function->getType()->castAs<FunctionType>());
  } else {
    markFunctionsIn(Value.getType());
  }
}

/// The same bytes are read as both types.
void Puns::overlay(QualType First, QualType Second) {
  const Type *One = elementOf(First);
  const Type *Other = elementOf(Second);
  if (One == Other)
    return;
  if (One->isPointerType() && Other->isPointerType())
    return overlay(One->getPointeeType(), Other->getPointeeType());

  if (One->isRecordType() && Other->isRecordType()) {
    if (derivesFrom(One, Other) || derivesFrom(Other, One))
      return;
    markReinterpreted(First);
    markReinterpreted(Second);
    if (startsWith(One, Other))
      return noteUntyped(definitionOf(One));
    if (startsWith(Other, One))
      return noteUntyped(definitionOf(Other));
  }
  // Every record passes through `void *`, and comes back as what it was or as
  // one that has its callbacks in the same places.
  auto IsRawMemory = [](const Type *View) {
    return View->isVoidType() || View->isCharType() || View->isStdByteType();
  };
  for (auto [Object, View] : {std::pair(One, Other), std::pair(Other, One)})
    if (Object->isRecordType() && IsRawMemory(View)) {
      noteUntyped(definitionOf(Object));
    } else {
      markFunctionsIn(QualType(Object, 0));
      markCallsThrough(QualType(Object, 0));
    }
}

/// Tells types apart as far as their use of registers and memory does.
static uint64_t shapeOf(QualType Value) {
  return Value->isPointerType()                 ? 1
         : Value->isIntegralOrEnumerationType() ? 2
         : Value->isVoidType()                  ? 3
                                                : 4;
}

/// Two records that travel as raw memory or as a base may be taken for each
/// other if they begin alike, up to a callback whose parameters point to other
/// types. \p Prefix is the shape of what precedes \p Record in its object.
void Puns::noteUntyped(const RecordDecl *Record, uint64_t Prefix) {
  if (!Record || !Untyped.insert({Record, Prefix}).second)
    return;
  for (const FieldDecl *Field : Record->fields()) {
    const Type *Element = elementOf(Field->getType());
    noteUntyped(definitionOf(Element), Prefix);
    Prefix = combineHashes(Prefix, shapeOf(Field->getType()));
    const auto *Callback = dyn_cast_if_present<FunctionProtoType>(
        functionOf(QualType(Element, 0)));
    if (!Callback)
      continue;
    Prefix = combineHashes(Prefix, shapeOf(Callback->getReturnType()));
    for (QualType Parameter : Callback->param_types())
      Prefix = combineHashes(Prefix, shapeOf(Parameter));
    // DenseMap keeps the highest keys for itself.
    const FunctionType *Earlier =
        CallbackAfter.try_emplace(Prefix >> 1, Callback).first->second;
    if (Names.typeOf(*Earlier) != Names.typeOf(*Callback)) {
      markFunctionsIn(QualType(Earlier, 0));
      markFunctionsIn(QualType(Callback, 0));
    }
  }
}

void Puns::markReinterpreted(QualType Type) {
  const RecordDecl *Record = definitionOf(elementOf(Type));
  if (Record && Reinterpreted.insert(Record).second)
    forEachPart(*Record, [&](QualType Part) { markReinterpreted(Part); });
}

/// Marks the function types that an object holds pointers to, through any
/// number of pointers but through no pointer to a record.
void Puns::markFunctionsIn(QualType Object) {
  const Type *Element = elementOf(Object);
  if (!MarkedTypes.insert(Element).second)
    return;
  if (const RecordDecl *Record = definitionOf(Element)) {
    forEachPart(*Record, [&](QualType Part) { markFunctionsIn(Part); });
  } else if (const auto *Function = dyn_cast<FunctionType>(Element)) {
    CastTypes.push_back(Names.typeOf(*Function));
    markCallbacksOf(*Function);
  } else if (QualType Pointee = Element->getPointeeType();
             !Pointee.isNull() && !elementOf(Pointee)->isRecordType()) {
    if (Element->isMemberFunctionPointerType())
      CastTypes.push_back(Names.typeOf(*Pointee->castAs<FunctionType>(),
                                       /*MayBeVirtual=*/true));
    markFunctionsIn(Pointee);
  }
}

/// The other view of these bytes may show only how their object begins, so the
/// function pointers among them may have types that the unit never names.
void Puns::markCallsThrough(QualType Object) {
  const Type *Element = elementOf(Object);
  if (!Overlaid.insert(Element).second)
    return;
  if (const RecordDecl *Record = definitionOf(Element))
    forEachPart(*Record, [&](QualType Part) { markCallsThrough(Part); });
  else if (Element->isFunctionPointerType())
    UncheckedCalls.push_back(Names.typeOf(*functionOf(QualType(Element, 0))));
}

/// A function that is called under another type converts its arguments too.
void Puns::markCallbacksOf(const FunctionType &Type) {
  markFunctionsIn(Type.getReturnType());
  if (const auto *Prototype = dyn_cast<FunctionProtoType>(&Type))
    for (QualType Parameter : Prototype->param_types())
      markFunctionsIn(Parameter);
}

} // namespace pta
