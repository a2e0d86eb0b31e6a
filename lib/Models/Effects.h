//===- Effects.h - Compiles the effects of a model ------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The grammar, in which statements end at `;` or at the end of a line:
///
///   statement = "return" sum | "escape" sum | call
///             | place "=" sum | "vtable" "arg0" ["+" bytes]
///             | "copy" "(" sum "," sum "," size ")"
///             | "if" condition (statement | block)
///   block     = "{" statement {";" statement} "}"
///   condition = "words" "(" argN "," NUMBER ")"
///             | argN ["not"] "in" "(" NUMBER {"," NUMBER} ")"
///   place     = "*" unary | "@" NAME | NAME | "_"
///   sum       = unary {("+" | "-") bytes}
///   unary     = "*" unary | primary {"[" [size] "]"}
///   primary   = argN | "varargs" | "new" ["(" size ")"] | "external" | "_"
///             | "library" | "cast" "(" sum ")"
///             | ["&"] "@" NAME | NAME | call | "(" sum ")"
///   call      = "call" unary arguments
///             | "virtual" unary "." bytes arguments ["of" NAME]
///   size      = argN | bytes
///   bytes     = NUMBER ["word" | "words"]
//===----------------------------------------------------------------------===//

#ifndef PTA_EFFECTS_H
#define PTA_EFFECTS_H

#include "pta/Facts/Body.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Error.h"

namespace pta {

/// The statements in one scalar of a model file.
struct EffectText {
  llvm::StringRef Text;
  const char
      *Source; ///< Where it starts in the file, while that is being read.
};

class EffectError : public llvm::ErrorInfo<EffectError> {
public:
  static char ID;

  EffectError(const char *Source, unsigned LinesDown, std::string Cause)
      : Source(Source), LinesDown(LinesDown), Cause(std::move(Cause)) {}
  void log(llvm::raw_ostream &Out) const override { Out << Cause; }
  std::error_code convertToErrorCode() const override {
    return llvm::inconvertibleErrorCode();
  }

  const char *Source; ///< Of the EffectText.
  unsigned LinesDown;
  std::string Cause;
};

using HiddenVariables = llvm::StringMap<SymbolId>;

struct CompiledEffects {
  Body Code;
  /// The arguments whose constants Code depends on.
  llvm::SmallVector<unsigned, 2> ConstantsUsed;
};

/// Whether this fails depends on \p Effects alone.
llvm::Expected<CompiledEffects>
compileEffects(llvm::ArrayRef<EffectText> Effects,
               llvm::ArrayRef<Argument> Arguments, unsigned PointerSize,
               HiddenVariables &Hidden);

} // namespace pta

#endif // PTA_EFFECTS_H
