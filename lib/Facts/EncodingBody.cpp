//===- EncodingBody.cpp - Bodies as bytes ---------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Coder.h"
#include "pta/Facts/Encoding.h"

using namespace llvm;
using namespace pta;
using namespace pta::coding;

/// A variable need not be mentioned, so the body's length is no bound on them.
static constexpr uint32_t MaxVars = 1 << 24;

void pta::encodeBody(const Body &Source, SmallVectorImpl<char> &Out) {
  Writer Bytes(Out);
  Bytes.number(Source.NumVars);
  Bytes.write(Source);
}

static bool hasOperands(const Constraint &Statement) {
  if (Statement.Value == VarId::None)
    return false;
  switch (Statement.Op) {
  case Constraint::Address:
    return Statement.Symbol != SymbolId::None;
  case Constraint::Move:
  case Constraint::Load:
  case Constraint::Store:
  case Constraint::SetVTable:
  case Constraint::Cast:
    return Statement.At.Base != VarId::None;
  default:
    return true;
  }
}

static const char *findFault(const Call &Site, const Body &Owner) {
  if (uint64_t(Site.FirstArgument) + Site.numArguments() >
      Owner.Arguments.size())
    return "a call's arguments are out of range";
  if (Site.Form == Call::Direct && Site.Callee == SymbolId::None)
    return "a direct call has no callee";
  if (Site.hasReceiver() && Site.ReceiverArgument >= Site.numArguments())
    return "a call's receiver is not an argument";
  return nullptr;
}

static const char *findFault(const Body &Decoded) {
  if (!all_of(Decoded.Constraints, hasOperands))
    return "a statement lacks an operand";
  for (const Call &Site : Decoded.Calls)
    if (const char *Fault = findFault(Site, Decoded))
      return Fault;
  uint32_t Offset = 0;
  for (const Pointee &Word : Decoded.Pointees) {
    if (Word.Target == SymbolId::None || Word.Offset < Offset)
      return "an initial value is missing or out of order";
    Offset = Word.Offset;
  }
  return nullptr;
}

Expected<Body> pta::decodeBody(StringRef Bytes, const Unit &Owner) {
  Body Decoded;
  if (Bytes.empty())
    return Decoded;
  Reader In(Bytes, {Owner.Files.size(), Owner.Records.size(),
                    Owner.Members.size(), Owner.Symbols.size()});
  In.Ids.Vars = Decoded.NumVars =
      In.numberUpTo(MaxVars, "there are too many variables");
  In.read(Decoded);
  if (const char *Fault = In.failure() ? In.failure() : findFault(Decoded))
    return createStringError("the facts of '" + Owner.Source +
                             "' are damaged: " + Fault);
  return Decoded;
}
