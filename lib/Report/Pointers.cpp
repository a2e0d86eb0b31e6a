//===- Pointers.cpp - Shows what pointers may point to --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "JSONValues.h"
#include "Listing.h"
#include "pta/Report/Inquiry.h"

using namespace llvm;
using namespace pta;

static constexpr StringLiteral RoleNames[] = {"loaded",  "stored",   "assigned",
                                              "address", "argument", "result",
                                              "callee",  "receiver"};
static constexpr StringLiteral ReferentNames[] = {
    "function", "global", "local", "heap", "library", "unknown"};
static_assert(std::size(RoleNames) == PointerValue::Receiver + 1 &&
              std::size(ReferentNames) == Referent::Unknown + 1);

static std::string describe(const Styler &Text, const PointerValue &Value) {
  std::string Of = Value.Called == SymbolId::None
                       ? " of the call"
                       : " of " + Text.name(Value.Called, Tone::Plain);
  switch (Value.Use) {
  case PointerValue::Argument:
    return "argument " + std::to_string(Value.Index + 1) + Of;
  case PointerValue::Result:
  case PointerValue::Callee:
  case PointerValue::Receiver:
    return "the " + RoleNames[Value.Use].str() + Of;
  case PointerValue::Address:
    return "the pointer that is followed";
  default:
    return "the " + RoleNames[Value.Use].str() + " value";
  }
}

static std::string describe(const Styler &Text, const Referent &To) {
  if (To.Form == Referent::Unknown)
    return Text.paint(Tone::Doubtful, "anything that unseen code has");
  if (To.Form == Referent::Library)
    return "an object of the runtime library";
  std::string Result = To.Form == Referent::Local  ? "a local variable of "
                       : To.Form == Referent::Heap ? "a block allocated in "
                                                   : "";
  Result += Text.name(To.Symbol, Result.empty() ? Tone::Strong : Tone::Plain) +
            Text.at(To.Where);
  if (To.Field != MemberId::None)
    Result += ", in a field at offset " +
              std::to_string(Text.Input.Members[To.Field].Offset);
  return Result;
}

void pta::writePointers(const Styler &Text, ArrayRef<PointerValue> Found,
                        raw_ostream &Out) {
  constexpr size_t MaxShown = 12;
  SymbolId Shown = SymbolId::None;
  for (const PointerValue &Value : Found) {
    if (std::exchange(Shown, Value.Function) != Value.Function)
      Out << "in " << Text.name(Value.Function) << '\n';
    Out << "  " << describe(Text, Value) << Text.at(Value.Where) << '\n';
    if (Value.Referents.empty())
      Out << "    "
          << Text.paint(Tone::Faint,
                        "nothing but null, or constants that hold no pointer")
          << '\n';
    ArrayRef<Referent> Listed = Value.Referents;
    if (!Text.Style.Verbose)
      Listed = Listed.take_front(MaxShown);
    for (const Referent &To : Listed)
      Out << "    -> " << describe(Text, To) << '\n';
    if (size_t Left = Value.Referents.size() - Listed.size())
      Out << "    "
          << Text.paint(Tone::Faint,
                        ".. and " + Twine(Left) + " more; --verbose lists them")
          << '\n';
  }
}

static void writeValue(json::OStream &Out, const Program &Input,
                       const PointerValue &Value) {
  Out.attribute("role", RoleNames[Value.Use]);
  writeFunction(Out, "in", Input, Value.Function);
  writePosition(Out, "location", Input, Value.Where);
  if (Value.Use == PointerValue::Argument)
    Out.attribute("argument", Value.Index + 1);
  if (Value.Called != SymbolId::None)
    writeFunction(Out, "callee", Input, Value.Called);
  Out.attributeArray("pointsTo", [&] {
    for (const Referent &To : Value.Referents)
      Out.object([&] {
        Out.attribute("kind", ReferentNames[To.Form]);
        if (To.Form < Referent::Library)
          writeFunction(Out, "symbol", Input, To.Symbol);
        writePosition(Out, "location", Input, To.Where);
        if (To.Field != MemberId::None)
          Out.attribute("fieldOffset", Input.Members[To.Field].Offset);
      });
  });
}

void pta::writePointersAsJSON(
    const Program &Input, const CallGraph &Graph,
    const std::optional<std::vector<PointerValue>> &Found,
    raw_ostream &Stream) {
  json::OStream Out(Stream, 2);
  Out.object([&] {
    writeFormat(Out, "pta-points-to");
    Out.attribute("requestedTier", Graph.Requested.name());
    Out.attribute("tier", Graph.Answered.name());
    Out.attribute("known", Found.has_value());
    if (Found)
      Out.attributeArray("pointers", [&] {
        for (const PointerValue &Value : *Found)
          Out.object([&] { writeValue(Out, Input, Value); });
      });
  });
  Stream << '\n';
}
