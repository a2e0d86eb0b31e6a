//===- TypeNames.h - Hashes of source types -------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Compatible types get the same hash in every translation unit, in C and in
/// C++. Giving two types one hash only costs precision, so whatever is hard to
/// compare across units is left out.
//===----------------------------------------------------------------------===//

#ifndef PTA_LIB_FRONTEND_TYPENAMES_H
#define PTA_LIB_FRONTEND_TYPENAMES_H

#include "pta/Facts/Body.h"
#include "clang/AST/Type.h"
#include "llvm/ADT/DenseMap.h"

namespace clang {
class FunctionDecl;
class NamedDecl;
class TemplateArgument;
} // namespace clang

namespace pta {

/// The tag, or the typedef name of an unnamed type; empty if it has neither.
llvm::StringRef identifierOf(const clang::TagDecl &Tag);

/// Whether it is declared, at any depth, in a namespace of the C++ runtime.
bool isInStandardLibrary(const clang::Decl &Entity);

/// Keeps what both types say, so it matches all that either matches.
SourceType join(SourceType First, SourceType Second);

class TypeNames {
public:
  /// 0 for a type with no name.
  uint64_t nameOf(const clang::TagDecl &Tag);

  /// With \p MayBeVirtual, the result is ignored if it could be covariant.
  SourceType typeOf(const clang::FunctionType &Type, bool MayBeVirtual = false);
  SourceType typeOf(const clang::FunctionDecl &Function);

private:
  /// Integer types tell specialisations apart, but not parameters.
  enum class Integers : bool { Alike, Distinct };

  uint64_t scopeOf(const clang::TagDecl &Tag);
  uint64_t hashOf(clang::QualType Type, Integers Mode);
  uint64_t hashOf(const clang::TemplateArgument &Argument);
  uint64_t byteOf(clang::QualType Type);

  llvm::DenseMap<const clang::TagDecl *, uint64_t> Names;
};

/// A hash of two hashes that is the same in every process.
uint64_t combineHashes(uint64_t First, uint64_t Second);

} // namespace pta

#endif // PTA_LIB_FRONTEND_TYPENAMES_H
