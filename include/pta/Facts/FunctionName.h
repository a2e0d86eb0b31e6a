//===- FunctionName.h - A function's name, taken apart --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// What people type and what the demangler prints are split by the same code,
/// so that they can be compared part by part.
//===----------------------------------------------------------------------===//

#ifndef PTA_FACTS_FUNCTIONNAME_H
#define PTA_FACTS_FUNCTIONNAME_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include <string>

namespace pta {

/// What stands between two `::`. A function that holds a local class or a
/// lambda is a scope with parameters.
struct NamePart {
  std::string Base = {};       ///< `vector`, `~Shape` or `operator<<`.
  std::string Arguments = {};  ///< `<int>`, or empty.
  std::string Parameters = {}; ///< `(int)`, or empty.
  std::string Qualifiers = {}; ///< `const`, or empty.
};

/// Leaves out what people do: the return type, ABI tags, anonymous namespaces
/// and the inline ones of the standard library. Abbreviates `std::string`.
struct FunctionName {
  /// Never empty. A name that is no C++ function's has one part.
  llvm::SmallVector<NamePart, 4> Parts;
  bool IsMangledFunction = false;

  static FunctionName ofSymbol(llvm::StringRef LinkageName);
  static FunctionName ofText(llvm::StringRef Text);

  /// Joins the parts. Longer lists become `<...>` and `(...)`.
  std::string str(size_t MaxArguments = ~size_t(0),
                  size_t MaxParameters = ~size_t(0)) const;
};

/// Removes the `.N` of a second local function, and the optimiser's suffixes.
llvm::StringRef withoutSuffix(llvm::StringRef LinkageName);

/// It adjusts `this` or the result, and calls a virtual function.
bool isThunk(llvm::StringRef LinkageName);

/// It is in `std` or another namespace of the C++ runtime library.
bool isInStandardLibrary(llvm::StringRef LinkageName);

/// They differ, but are one constructor or destructor in the source.
bool areVariants(llvm::StringRef First, llvm::StringRef Second);

bool isIdentifierCharacter(char Character);

} // namespace pta

#endif // PTA_FACTS_FUNCTIONNAME_H
