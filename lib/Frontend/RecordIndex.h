//===- RecordIndex.h - From IR struct types to records --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// A struct type's name lacks template arguments, so it only narrows the
/// search. The code generator then says which of the candidates it is.
//===----------------------------------------------------------------------===//

#ifndef PTA_LIB_FRONTEND_RECORDINDEX_H
#define PTA_LIB_FRONTEND_RECORDINDEX_H

#include "CodeGenView.h"
#include "llvm/ADT/DenseMap.h"

namespace llvm {
class DataLayout;
class StructType;
} // namespace llvm

namespace pta {

/// The definition of every record that the unit has mentioned, templates apart,
/// in an order that does not depend on addresses.
std::vector<const clang::RecordDecl *>
collectRecords(const clang::ASTContext &Context);

class RecordIndex {
public:
  RecordIndex(CodeGenView Generator, const llvm::DataLayout &Layout,
              llvm::ArrayRef<const clang::RecordDecl *> Records);

  /// Null if the type stands for no record.
  const clang::RecordDecl *find(llvm::StructType &Type);

private:
  void addBaseTypes(const clang::CXXRecordDecl &Class);

  using Buckets =
      llvm::DenseMap<llvm::StringRef,
                     llvm::SmallVector<const clang::RecordDecl *, 1>>;

  CodeGenView Generator;
  const llvm::DataLayout &Layout;
  /// The records that are not yet in Known, by their own identifier.
  Buckets Unconverted;
  /// The same, by the identifiers of the parts that may have a `.base` type.
  Buckets Containers;
  llvm::DenseMap<const llvm::Type *, const clang::RecordDecl *> Known;
};

} // namespace pta

#endif // PTA_LIB_FRONTEND_RECORDINDEX_H
