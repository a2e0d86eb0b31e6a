//===- Labels.cpp - Names for calls, allocations and types ----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Labels.h"

using namespace llvm;
using namespace pta;

/// The best evidence is the vtable that a constructor installs, then a field
/// that is selected, then what a method does with the object.
Label Labels::typeOf(const Body &Code, VarId Pointer, unsigned Depth) {
  constexpr unsigned MaxDepth = 16;
  if (Pointer == VarId::None || Depth == MaxDepth)
    return Label::None;
  if (auto [Entry, New] = Types.try_emplace(&Code, Code.NumVars, Label::None);
      !New)
    return Entry->second[Pointer];

  Table<VarId, Label> Found(Code.NumVars, Label::None);
  auto Note = [&](VarId Id, Label Type) {
    if (Found[Id] == Label::None)
      Found[Id] = Type;
  };
  auto ForEachMethod = [&](auto Visit) {
    for (const Call &Site : Code.Calls)
      if (Site.Form == Call::Direct && Site.numArguments() &&
          Input.Symbols[Site.Callee].Type.ReceiverSize)
        if (VarId This = Code.argumentsOf(Site).front().Value;
            This != VarId::None && Found[This] == Label::None)
          Visit(This, Input.body(Site.Callee));
  };
  ForEachMethod([&](VarId This, const Body &Method) {
    if (!Method.Pointees.empty() &&
        Method.Pointees.front().Target != SymbolId::None)
      Note(This, of(Method.Pointees.front().Target));
  });
  for (const Constraint &Statement : Code.Constraints)
    if (Statement.At.Member != MemberId::None)
      Note(Statement.At.Base, of(Input.Members[Statement.At.Member].Parent));
  ForEachMethod([&](VarId This, const Body &Method) {
    if (!Method.Parameters.empty())
      Note(This, typeOf(Method, Method.Parameters.front(), Depth + 1));
  });
  return (Types[&Code] = std::move(Found))[Pointer];
}
