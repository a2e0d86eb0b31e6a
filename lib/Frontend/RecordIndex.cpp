//===- RecordIndex.cpp - From IR struct types to records ------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "RecordIndex.h"
#include "TypeNames.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/RecordLayout.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/IR/DerivedTypes.h"

using namespace clang;

namespace pta {
namespace {

/// What Clang puts in a name such as `class.std::vector<int>::Impl.base.12`.
struct TypeName {
  explicit TypeName(StringRef Name) {
    Name = Name.split('.').second;
    if (size_t Scope = Name.rfind("::"); Scope != StringRef::npos)
      Name = Name.drop_front(Scope + 2);
    auto [Last, Suffix] = Name.split('.');
    Identifier = Last;
    IsBase = Suffix.starts_with("base");
  }

  StringRef Identifier;
  bool IsBase; ///< The record without its tail padding and virtual bases.
};

} // namespace

static StringRef keyOf(const RecordDecl &Record) {
  StringRef Identifier = identifierOf(Record);
  return Identifier.empty() ? "anon" : Identifier;
}

/// Visits the parts of a class whose tail padding it may reuse, each with a
/// function from the class's layout to the part's offset.
template <typename Visitor>
static void forEachOverlappingPart(const CXXRecordDecl &Class, Visitor Visit) {
  auto VisitPart = [&](QualType Type, auto OffsetIn) {
    const CXXRecordDecl *Part = Type->getAsCXXRecordDecl();
    if (Part && Part->hasDefinition() && !Part->isEmpty())
      Visit(*Part->getDefinition(), OffsetIn);
  };
  for (const CXXBaseSpecifier &Base : Class.bases())
    if (!Base.isVirtual())
      VisitPart(Base.getType(), [&](const ASTRecordLayout &Layout) {
        return Layout.getBaseClassOffset(Base.getType()->getAsCXXRecordDecl());
      });
  for (const CXXBaseSpecifier &Base : Class.vbases())
    VisitPart(Base.getType(), [&](const ASTRecordLayout &Layout) {
      return Layout.getVBaseClassOffset(Base.getType()->getAsCXXRecordDecl());
    });
  for (const FieldDecl *Field : Class.fields())
    if (Field->hasAttrs() && Field->isPotentiallyOverlapping())
      VisitPart(Field->getType(), [&](const ASTRecordLayout &Layout) {
        return Class.getASTContext().toCharUnitsFromBits(
            int64_t(Layout.getFieldOffset(Field->getFieldIndex())));
      });
}

std::vector<const RecordDecl *> collectRecords(const ASTContext &Context) {
  std::vector<const RecordDecl *> Records;
  // A definition from a precompiled header may add types to the list.
  for (size_t I = 0; I < Context.getTypes().size(); ++I) {
    const auto *Type = dyn_cast<RecordType>(Context.getTypes()[I]);
    if (!Type || !Type->isCanonicalUnqualified() || Type->isDependentType())
      continue;
    const RecordDecl *Record = Type->getDecl()->getDefinition();
    if (Record && Record->isCompleteDefinition() && !Record->isInvalidDecl())
      Records.push_back(Record);
  }
  return Records;
}

RecordIndex::RecordIndex(CodeGenView Generator, const llvm::DataLayout &Layout,
                         ArrayRef<const RecordDecl *> Records)
    : Generator(Generator), Layout(Layout) {
  for (const RecordDecl *Record : Records) {
    Unconverted[keyOf(*Record)].push_back(Record);
    const auto *Class = dyn_cast<CXXRecordDecl>(Record);
    if (Class && !Class->isEmpty())
      forEachOverlappingPart(*Class, [&](const RecordDecl &Part, auto) {
        Containers[keyOf(Part)].push_back(Class);
      });
  }
}

const RecordDecl *RecordIndex::find(llvm::StructType &Type) {
  if (!Type.hasName())
    return nullptr;
  if (const RecordDecl *Record = Known.lookup(&Type))
    return Record;
  TypeName Name(Type.getName());
  auto &Candidates = (Name.IsBase ? Containers : Unconverted)[Name.Identifier];
  while (!Candidates.empty() && !Known.contains(&Type)) {
    const RecordDecl *Candidate = Candidates.pop_back_val();
    if (Name.IsBase)
      addBaseTypes(*cast<CXXRecordDecl>(Candidate));
    else
      Known[Generator.typeOf(*Candidate)] = Candidate;
  }
  return Known.lookup(&Type);
}

/// The generator does not hand out `.base` types, but uses them as elements.
void RecordIndex::addBaseTypes(const CXXRecordDecl &Class) {
  auto *Whole = cast<llvm::StructType>(Generator.typeOf(Class));
  ArrayRef<llvm::TypeSize> Offsets =
      Layout.getStructLayout(Whole)->getMemberOffsets();
  const ASTRecordLayout &Source =
      Class.getASTContext().getASTRecordLayout(&Class);
  forEachOverlappingPart(Class, [&](const RecordDecl &Part, auto OffsetIn) {
    auto PartOffset = uint64_t(OffsetIn(Source).getQuantity());
    for (auto [Element, Offset] : llvm::zip_equal(Whole->elements(), Offsets)) {
      auto *Struct = dyn_cast<llvm::StructType>(Element);
      if (!Struct || !Struct->hasName() || Offset.getFixedValue() != PartOffset)
        continue;
      // A primary virtual base lies at the offset of the class that holds it.
      TypeName Name(Struct->getName());
      if (Name.IsBase && Name.Identifier == keyOf(Part))
        Known.try_emplace(Struct, &Part);
    }
  });
}

} // namespace pta
