//===- FindCalls.cpp - The calls at a place in the source -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Listing.h"
#include "pta/Query/SourcePlace.h"
#include "pta/Report/Comparison.h"

using namespace llvm;
using namespace pta;

namespace {

struct Candidate {
  ChosenCall Id;
  Position Where;
  bool IsDirect;
};

} // namespace

static void preferPointerCalls(std::vector<Candidate> &Calls) {
  if (!all_of(Calls, std::mem_fn(&Candidate::IsDirect)))
    llvm::erase_if(Calls, std::mem_fn(&Candidate::IsDirect));
}

static std::string suggest(std::vector<Candidate> InFile,
                           const SourcePlace &Wanted) {
  std::set<uint32_t> Numbers;
  for (const Candidate &Each : InFile)
    if (Each.Where.Line == Wanted.Line)
      Numbers.insert(Each.Where.Column);
  if (!Numbers.empty())
    return "the nearest columns with calls: " +
           nearestNumbers(Numbers, Wanted.Column);
  preferPointerCalls(InFile);
  for (const Candidate &Each : InFile)
    Numbers.insert(Each.Where.Line);
  return std::string("the nearest lines with ") +
         (InFile.front().IsDirect ? "" : "virtual or indirect ") +
         "calls: " + nearestNumbers(Numbers, Wanted.Line);
}

Expected<std::vector<ChosenCall>> pta::findCalls(const Program &Input,
                                                 StringRef Text) {
  Expected<SourcePlace> Wanted = SourcePlace::parse(Input, Text);
  if (!Wanted)
    return Wanted.takeError();
  std::vector<Candidate> InFile, Found;
  bool HasPositions = false;
  for (SymbolId Caller : Input.Symbols.ids())
    for (auto [Index, Site] : enumerate(Input.body(Caller).Calls)) {
      if (Site.Where.File == FileId::None || !Site.Where.Line)
        continue;
      HasPositions = true;
      if (Wanted->isInFile(Site.Where))
        InFile.push_back(
            {{Caller, uint32_t(Index)}, Site.Where, Site.Form == Call::Direct});
    }
  if (Error Damaged = Input.takeError())
    return Damaged;
  if (!HasPositions)
    return createStringError("no call of the input has a position; compile "
                             "with -fplugin=libPTA.so or -g");
  if (InFile.empty())
    return createStringError("the input has no call in a file named '" +
                             escaped(Wanted->File) + "'");

  copy_if(InFile, std::back_inserter(Found),
          [&](const Candidate &Each) { return Wanted->contains(Each.Where); });
  if (Found.empty())
    return createStringError("no call at " + escaped(Text) + "; " +
                             suggest(std::move(InFile), *Wanted));
  preferPointerCalls(Found);
  std::ranges::sort(Found, {}, [&](const Candidate &Each) {
    return std::tuple(Input.Files[Each.Where.File], Each.Where.Column,
                      Input.Symbols[Each.Id.Caller].Name, Each.Id.Index);
  });
  auto Ids = map_range(Found, std::mem_fn(&Candidate::Id));
  return std::vector<ChosenCall>(Ids.begin(), Ids.end());
}
