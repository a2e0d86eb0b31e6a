//===- Tier.cpp - The rungs of the precision ladder -----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "pta/CallGraph/Tier.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace pta;

static constexpr StringLiteral Names[] = {
    "direct", "cha", "rta", "xta", "steensgaard", "vta", "andersen"};

Expected<Tier> Tier::parse(StringRef Name) {
  for (auto [Index, Known] : enumerate(Names))
    if (Name.trim().equals_insensitive(Known))
      return Tier{Kind(Index)};
  return createStringError("unknown tier '" + Name + "'; the tiers are " +
                           join(ArrayRef(Names), ", "));
}

std::string Tier::name() const { return Names[Form].str(); }
