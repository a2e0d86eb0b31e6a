//===- TypeNames.cpp - Hashes of source types -----------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "TypeNames.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/xxhash.h"

using namespace clang;

namespace pta {
namespace {

/// Clang's own numbers for kinds of type change between its versions.
enum TypeTag : uint64_t {
  OtherTag = 1,
  IntegerTag,
  PointerTag,
  MemberPointerTag,
  ArrayTag,
  FunctionTag,
};

constexpr unsigned ByteWidth = 8;
constexpr unsigned MaxParameters = 7;

} // namespace

uint64_t combineHashes(uint64_t First, uint64_t Second) {
  uint8_t Bytes[2 * sizeof(uint64_t)];
  llvm::support::endian::write64le(Bytes, First);
  llvm::support::endian::write64le(Bytes + sizeof(uint64_t), Second);
  return llvm::xxh3_64bits(Bytes);
}

StringRef identifierOf(const TagDecl &Tag) {
  if (Tag.getIdentifier())
    return Tag.getName();
  const TypedefNameDecl *Typedef = Tag.getTypedefNameForAnonDecl();
  return Typedef ? Typedef->getName() : "";
}

bool isInStandardLibrary(const Decl &Entity) {
  StringRef Outermost;
  for (const DeclContext *Scope = Entity.getDeclContext(); Scope;
       Scope = Scope->getParent())
    if (const auto *Namespace = dyn_cast<NamespaceDecl>(Scope))
      Outermost = Namespace->getName();
  return Outermost == "std" || Outermost == "__gnu_cxx" ||
         Outermost == "__cxxabiv1";
}

SourceType join(SourceType First, SourceType Second) {
  auto Common = uint64_t(First);
  uint64_t Differences = Common ^ uint64_t(Second);
  for (uint64_t Byte = 0xff; Byte; Byte <<= ByteWidth)
    if (Differences & Byte)
      Common &= ~Byte;
  return SourceType(Common);
}

/// 0 where C could declare the type too: C has one scope for nested structs.
uint64_t TypeNames::scopeOf(const TagDecl &Tag) {
  uint64_t Hash = 0;
  for (const DeclContext *Scope = Tag.getDeclContext(); Scope;
       Scope = Scope->getParent()) {
    if (isa<LinkageSpecDecl>(Scope) && Scope->isExternCContext())
      break;
    if (const auto *Namespace = dyn_cast<NamespaceDecl>(Scope))
      Hash = combineHashes(Hash, llvm::xxh3_64bits(Namespace->getName()));
    else if (const auto *Outer = dyn_cast<RecordDecl>(Scope))
      return isa<ClassTemplateSpecializationDecl>(Outer) || scopeOf(*Outer)
                 ? nameOf(*Outer)
                 : 0;
  }
  return Hash;
}

uint64_t TypeNames::nameOf(const TagDecl &Tag) {
  if (auto Known = Names.find(&Tag); Known != Names.end())
    return Known->second;
  StringRef Identifier = identifierOf(Tag);
  if (Identifier.empty())
    return 0;
  uint64_t Hash = combineHashes(scopeOf(Tag), llvm::xxh3_64bits(Identifier));
  if (const auto *Instance = dyn_cast<ClassTemplateSpecializationDecl>(&Tag))
    for (const TemplateArgument &Argument :
         Instance->getTemplateArgs().asArray())
      Hash = combineHashes(Hash, hashOf(Argument));
  return Names[&Tag] = Hash;
}

uint64_t TypeNames::hashOf(const TemplateArgument &Argument) {
  uint64_t Hash = OtherTag;
  if (Argument.getKind() == TemplateArgument::Type)
    return hashOf(Argument.getAsType(), Integers::Distinct);
  if (Argument.getKind() == TemplateArgument::Integral)
    return Argument.getAsIntegral().getLimitedValue();
  if (Argument.getKind() == TemplateArgument::Pack)
    for (const TemplateArgument &Element : Argument.pack_elements())
      Hash = combineHashes(Hash, hashOf(Element));
  return Hash;
}

uint64_t TypeNames::hashOf(QualType Sugared, Integers Mode) {
  const Type *Bare = Sugared.getCanonicalType().getTypePtr();
  if (Mode == Integers::Alike && (Bare->isIntegerType() || isa<EnumType>(Bare)))
    return IntegerTag;
  if (const auto *Builtin = dyn_cast<BuiltinType>(Bare)) {
    static const PrintingPolicy Spelling{LangOptions()};
    return llvm::xxh3_64bits(Builtin->getName(Spelling));
  }
  if (const auto *Tag = dyn_cast<TagType>(Bare))
    return nameOf(*Tag->getDecl());
  if (isa<PointerType, ReferenceType>(Bare))
    return combineHashes(PointerTag, hashOf(Bare->getPointeeType(), Mode));
  if (isa<MemberPointerType>(Bare))
    return MemberPointerTag;
  if (const auto *Array = dyn_cast<ArrayType>(Bare))
    return combineHashes(ArrayTag, hashOf(Array->getElementType(), Mode));
  if (const auto *Atomic = dyn_cast<AtomicType>(Bare))
    return hashOf(Atomic->getValueType(), Mode);
  if (!isa<FunctionType>(Bare))
    return OtherTag;

  // In C, `int ()` is compatible with many prototypes.
  const auto *Prototype = dyn_cast<FunctionProtoType>(Bare);
  if (Mode == Integers::Alike || !Prototype)
    return FunctionTag;
  uint64_t Hash =
      combineHashes(FunctionTag, hashOf(Prototype->getReturnType(), Mode));
  for (QualType Parameter : Prototype->param_types())
    Hash = combineHashes(Hash, hashOf(Parameter, Mode));
  return Hash;
}

static bool matchesAnything(QualType Type) {
  if (Type->isPointerType()) {
    QualType Pointee = Type->getPointeeType();
    return Pointee->isVoidType() || Pointee->isCharType() ||
           Pointee->isStdByteType();
  }
  const RecordDecl *Record = Type->getAsRecordDecl();
  return Type->isVoidType() ||
         (Record && Record->hasAttr<TransparentUnionAttr>());
}

uint64_t TypeNames::byteOf(QualType Type) {
  return matchesAnything(Type) ? 0 : hashOf(Type, Integers::Alike) % 0xff + 1;
}

SourceType TypeNames::typeOf(const FunctionType &Type, bool MayBeVirtual) {
  const auto *Prototype = dyn_cast<FunctionProtoType>(&Type);
  if (!Prototype)
    return SourceType::Unknown;
  QualType Result = Prototype->getReturnType();
  QualType Pointee = Result->getPointeeType();
  bool Covariant = MayBeVirtual && !Pointee.isNull() && Pointee->isRecordType();
  uint64_t Bytes = Covariant ? 0 : byteOf(Result);
  unsigned Shift = 0;
  for (QualType Parameter :
       Prototype->getParamTypes().take_front(MaxParameters))
    Bytes |= byteOf(Parameter) << (Shift += ByteWidth);
  return SourceType(Bytes);
}

SourceType TypeNames::typeOf(const FunctionDecl &Function) {
  if (!Function.hasPrototype())
    return SourceType::Unknown;
  const auto *Method = dyn_cast<CXXMethodDecl>(&Function);
  return typeOf(*Function.getType()->castAs<FunctionType>(),
                Method && Method->isVirtual());
}

} // namespace pta
