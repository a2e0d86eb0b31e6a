//===- ClassIndex.cpp - The polymorphic classes of a unit -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "ClassIndex.h"
#include "TypeNames.h"
#include "clang/AST/DeclCXX.h"
#include "llvm/IR/Metadata.h"
#include "llvm/Support/xxhash.h"

using namespace clang;

namespace pta {

ClassIndex::ClassIndex(CodeGenView Generator,
                       ArrayRef<const RecordDecl *> Records,
                       llvm::function_ref<uint64_t()> UnitHash) {
  std::optional<uint64_t> LastLocal;
  for (const RecordDecl *Record : Records) {
    const auto *Source = dyn_cast<CXXRecordDecl>(Record);
    if (!Source || !Source->isDynamicClass())
      continue;
    const llvm::Metadata *TypeId = Generator.typeIdOf(*Source);
    ByTypeId[TypeId] = Source;
    if (const auto *Name = dyn_cast<llvm::MDString>(TypeId)) {
      Ids[Source] = ClassId(llvm::xxh3_64bits(Name->getString()));
    } else {
      LastLocal = combineHashes(LastLocal ? *LastLocal : UnitHash(),
                                llvm::xxh3_64bits(identifierOf(*Source)));
      Ids[Source] = ClassId(*LastLocal);
    }
  }
}

ClassId ClassIndex::idOf(const CXXRecordDecl *Source) {
  auto Found = Ids.find(Source ? Source->getDefinition() : nullptr);
  if (Found == Ids.end())
    return ClassId::Unknown;
  Used.insert(Found->first);
  return Found->second;
}

ClassId ClassIndex::idOf(const llvm::Metadata &TypeId) {
  return idOf(ByTypeId.lookup(&TypeId));
}

std::vector<Class> ClassIndex::describeUsed() {
  std::vector<Class> Classes;
  while (Classes.size() < Used.size()) {
    const CXXRecordDecl *Source = Used[Classes.size()];
    Class &Facts = Classes.emplace_back();
    Facts.Id = idOf(Source);
    Facts.Final = Source->isEffectivelyFinal();
    Facts.Abstract = Source->isAbstract();
    Facts.Standard = isInStandardLibrary(*Source);
    for (const CXXBaseSpecifier &Base : Source->bases())
      if (ClassId Id = idOf(Base.getType()->getAsCXXRecordDecl());
          Id != ClassId::Unknown)
        Facts.Bases.push_back({Id, Base.isVirtual()});
  }
  return Classes;
}

} // namespace pta
