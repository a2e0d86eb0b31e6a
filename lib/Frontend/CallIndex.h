//===- CallIndex.h - From IR calls to call expressions --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Calls are joined by line and column within one function. Each expression
/// that can become a call through a pointer is entered at every position that
/// Clang may give it, and a position keeps only what all its expressions agree
/// on. So a collision loses precision and never gives a wrong answer.
//===----------------------------------------------------------------------===//

#ifndef PTA_LIB_FRONTEND_CALLINDEX_H
#define PTA_LIB_FRONTEND_CALLINDEX_H

#include "ClassIndex.h"
#include "TypeNames.h"
#include "pta/Extract/Extract.h"

namespace clang {
class SourceManager;
} // namespace clang

namespace pta {

class CallIndex {
public:
  using CallInfo = SourceInfo::CallInfo;

  /// Without \p HasColumns, the IR has every call in column 0.
  CallIndex(const clang::Decl &Function, bool HasColumns, TypeNames &Names,
            ClassIndex &Classes);

  CallInfo at(unsigned Line, unsigned Column) const;

private:
  llvm::DenseMap<std::pair<unsigned, unsigned>, CallInfo> Calls;
  /// Calls in default values, which may take any position in the function.
  std::optional<CallInfo> Anywhere;
};

} // namespace pta

#endif // PTA_LIB_FRONTEND_CALLINDEX_H
