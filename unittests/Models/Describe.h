//===- Describe.h - A model's body as text --------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef PTA_UNITTESTS_MODELS_DESCRIBE_H
#define PTA_UNITTESTS_MODELS_DESCRIBE_H

#include "pta/Models/Models.h"
#include "llvm/ADT/StringExtras.h"

namespace pta::test {

inline std::string describe(const Body &Code, VarId Value);

inline std::string describe(const Body &Code, const Path &At) {
  std::string Text = describe(Code, At.Base);
  if (At.Offset)
    Text += (At.Offset > 0 ? "+" : "") + llvm::itostr(At.Offset);
  return At.Stride ? Text + "[" + llvm::utostr(At.Stride) + "]" : Text;
}

/// The expression that gives \p Value. Its definition must not be cyclic.
inline std::string describe(const Body &Code, VarId Value) {
  if (Value == VarId::None)
    return "_";
  if (Value == Code.VarArgs)
    return "varargs";
  for (auto [Index, Parameter] : llvm::enumerate(Code.Parameters))
    if (Parameter == Value)
      return "arg" + llvm::utostr(Index);
  for (auto [Index, Site] : llvm::enumerate(Code.Calls))
    if (Site.Result == Value)
      return "result" + llvm::utostr(Index);

  std::vector<std::string> Sources;
  for (const Constraint &Each : Code.Constraints) {
    if (Each.Value != Value)
      continue;
    if (Each.Op == Constraint::Address)
      Sources.push_back("&@" + llvm::utostr(raw(Each.Symbol)));
    else if (Each.Op == Constraint::Heap)
      Sources.push_back("new" + llvm::utostr(Each.Size));
    else if (Each.Op == Constraint::Unknown)
      Sources.push_back("external");
    else if (Each.Op == Constraint::Library)
      Sources.push_back("library");
    else if (Each.Op == Constraint::Cast)
      Sources.push_back("cast(" + describe(Code, Each.At) + ")");
    else if (Each.Op == Constraint::Move)
      Sources.push_back(describe(Code, Each.At));
    else if (Each.Op == Constraint::Load)
      Sources.push_back("*(" + describe(Code, Each.At) + ")");
  }
  return llvm::join(Sources, "|");
}

/// All that \p Code does: stores and escapes, calls, vtables, and its result.
inline std::string describe(const Body &Code) {
  std::vector<std::string> Parts;
  for (const Constraint &Each : Code.Constraints) {
    if (Each.Op == Constraint::Store)
      Parts.push_back("*(" + describe(Code, Each.At) +
                      ") = " + describe(Code, Each.Value));
    else if (Each.Op == Constraint::Escape)
      Parts.push_back("escape " + describe(Code, Each.Value));
  }
  for (const Call &Site : Code.Calls) {
    std::vector<std::string> Passed;
    for (const Argument &Each : Code.argumentsOf(Site))
      Passed.push_back(describe(Code, Each.Value));
    Parts.push_back(
        "call " + describe(Code, Site.Pointer) +
        (Site.Form == Call::Virtual ? "." + llvm::itostr(Site.Slot) : "") +
        "(" + llvm::join(Passed, ", ") + ")");
  }
  for (const Pointee &VTable : Code.Pointees)
    Parts.push_back("vtable " + llvm::utostr(VTable.Offset));
  if (Code.Result != VarId::None)
    if (std::string Result = describe(Code, Code.Result); !Result.empty())
      Parts.push_back("return " + Result);
  return llvm::join(Parts, "; ");
}

inline std::string describe(const ModelSet &Models, llvm::StringRef Name,
                            llvm::ArrayRef<uint32_t> Constants = {},
                            unsigned PointerSize = 8) {
  const Model *Found = Models.find(Name);
  if (!Found)
    return "no model";
  std::vector<Argument> Arguments;
  for (uint32_t Constant : Constants)
    Arguments.push_back({.Constant = Constant});
  return describe(Found->bodyFor(Arguments, PointerSize));
}

/// Adds a file named `m.yaml`. Gives the error, or an empty string.
inline std::string add(ModelSet &Models, llvm::StringRef Text) {
  return llvm::toString(Models.add({Text, "m.yaml"}));
}

} // namespace pta::test

#endif // PTA_UNITTESTS_MODELS_DESCRIBE_H
