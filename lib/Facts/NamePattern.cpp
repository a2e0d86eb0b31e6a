//===- NamePattern.cpp - Functions as people name them --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "pta/Facts/NamePattern.h"
#include "llvm/Demangle/Demangle.h"
#include <cstdlib>

using namespace llvm;
using namespace pta;

SmallVector<std::string, 3> pta::spellingsOf(StringRef LinkageName) {
  std::string Mangled = LinkageName.str();
  SmallVector<std::string, 3> Spellings = {Mangled};
  if (!LinkageName.starts_with("_Z"))
    return Spellings;
  ItaniumPartialDemangler Demangler;
  if (Demangler.partialDemangle(Mangled.c_str()))
    return Spellings;
  for (char *Text : {Demangler.finishDemangle(nullptr, nullptr),
                     Demangler.getFunctionName(nullptr, nullptr)}) {
    if (Text)
      Spellings.emplace_back(Text);
    std::free(Text);
  }
  return Spellings;
}

NamePattern::NamePattern(StringRef Text)
    : Text(Text), Glob(expectedToOptional(GlobPattern::create(Text))) {}

bool NamePattern::matches(ArrayRef<std::string> Spellings) const {
  return any_of(Spellings, [&](StringRef Name) {
    return Name == Text || (Glob && Glob->match(Name));
  });
}
