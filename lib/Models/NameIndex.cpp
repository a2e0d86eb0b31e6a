//===- NameIndex.cpp - Finds the model of a linkage name ------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "NameIndex.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace pta;

static Expected<GlobPattern> compile(StringRef Pattern) {
  return GlobPattern::create(Pattern, /*MaxSubPatterns=*/1024);
}

Error NameIndex::check(StringRef Pattern) {
  return compile(Pattern).takeError();
}

void NameIndex::add(StringRef Pattern, const Model &Found, unsigned Priority) {
  StringRef Prefix = Pattern.take_until([](char C) {
    return C == '*' || C == '?' || C == '[' || C == '{' || C == '\\';
  });
  if (Prefix.size() == Pattern.size())
    Exact[Pattern] = &Found;
  else
    Globs.push_back({Prefix, Pattern, &Found, Priority});
}

int NameIndex::enclosing(int Index, StringRef Name) const {
  while (Index >= 0 && !Name.starts_with(Globs[Index].Prefix))
    Index = Globs[Index].Enclosing;
  return Index;
}

void NameIndex::seal() {
  std::ranges::sort(Globs, std::less(), &Glob::Prefix);
  for (auto [Index, Entry] : enumerate(Globs))
    Entry.Enclosing = enclosing(int(Index) - 1, Entry.Prefix);
}

bool NameIndex::Glob::matches(StringRef Name) const {
  if (!Compiled)
    Compiled = std::make_unique<GlobPattern>(cantFail(compile(Pattern)));
  return Compiled->match(Name);
}

const Model *NameIndex::find(StringRef Name) const {
  if (const Model *Found = Exact.lookup(Name))
    return Found;
  auto After =
      std::ranges::upper_bound(Globs, Name, std::less(), &Glob::Prefix);
  const Glob *Best = nullptr;
  for (int Index = enclosing(int(After - Globs.begin()) - 1, Name); Index >= 0;
       Index = Globs[Index].Enclosing) {
    const Glob &Entry = Globs[Index];
    if ((!Best || Entry.Priority > Best->Priority) && Entry.matches(Name))
      Best = &Entry;
  }
  return Best ? Best->Found : nullptr;
}
