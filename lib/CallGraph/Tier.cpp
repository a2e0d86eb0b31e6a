//===- Tier.cpp - The rungs of the precision ladder -----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "pta/CallGraph/Tier.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace pta;

static constexpr StringLiteral Names[] = {
    "direct",   "cha",       "rta",    "xta",      "steensgaard", "vta",
    "andersen", "selective", "K-call", "K-object", "K-type"};

Expected<Tier> Tier::parse(StringRef Name) {
  StringRef Rest = Name.trim();
  uint32_t Depth = 0;
  bool HasDepth = !Rest.consumeInteger(10, Depth);
  for (auto [Index, Known] : enumerate(Names))
    if (HasDepth == (Index >= Call) && HasDepth == (Depth != 0) &&
        Rest.equals_insensitive(Known.drop_front(HasDepth)))
      return Tier{Kind(Index), Depth};
  return createStringError("unknown tier '" + Name + "'; the tiers are " +
                           join(ArrayRef(Names), ", ") + ", with K from 1");
}

std::string Tier::name() const {
  return Form < Call ? Names[Form].str()
                     : (Twine(Depth) + Names[Form].drop_front()).str();
}
