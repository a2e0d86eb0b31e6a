//===- ClassIndex.h - The polymorphic classes of a unit -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Every id comes from the type id that the code generator has for the class,
/// so a receiver's id is always the one that `!type` gives to its vtables.
//===----------------------------------------------------------------------===//

#ifndef PTA_LIB_FRONTEND_CLASSINDEX_H
#define PTA_LIB_FRONTEND_CLASSINDEX_H

#include "CodeGenView.h"
#include "pta/Facts/Unit.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SetVector.h"

namespace pta {

class ClassIndex {
public:
  /// \p UnitHash is asked for only if a class is local to the unit.
  ClassIndex(CodeGenView Generator,
             llvm::ArrayRef<const clang::RecordDecl *> Records,
             llvm::function_ref<uint64_t()> UnitHash);

  /// Unknown unless it is a class with a vtable.
  ClassId idOf(const clang::CXXRecordDecl *Source);
  ClassId idOf(const llvm::Metadata &TypeId);

  /// The classes that were asked about, and their bases.
  std::vector<Class> describeUsed();

private:
  llvm::DenseMap<const clang::CXXRecordDecl *, ClassId> Ids;
  llvm::DenseMap<const llvm::Metadata *, const clang::CXXRecordDecl *> ByTypeId;
  llvm::SetVector<const clang::CXXRecordDecl *> Used;
};

} // namespace pta

#endif // PTA_LIB_FRONTEND_CLASSINDEX_H
