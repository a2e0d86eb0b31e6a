//===- FindCalls.cpp - The calls at a place in the source -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Listing.h"
#include "pta/Report/Comparison.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include <set>

using namespace llvm;
using namespace pta;

namespace {

struct Place {
  StringRef File;
  uint32_t Line = 0;
  uint32_t Column = 0; ///< 0 for any.
};

struct Candidate {
  ChosenCall Id;
  Position Where;
  bool IsDirect;
};

} // namespace

static Expected<Place> parsePlace(StringRef Text) {
  // A compiler's message has a colon after the position.
  Place Result{Text.trim().rtrim(':')};
  auto TakeNumber = [&](uint32_t &Number) {
    auto [Before, Last] = Result.File.rsplit(':');
    if (Last.getAsInteger(10, Number))
      return false;
    Result.File = Before;
    return true;
  };
  if (TakeNumber(Result.Column) && !TakeNumber(Result.Line))
    std::swap(Result.Line, Result.Column);
  if (Result.File.empty() || !Result.Line)
    return createStringError("'" + escaped(Text) +
                             "' is not FILE:LINE or FILE:LINE:COLUMN");
  return Result;
}

/// Starts with a slash, so that a suffix is made of whole components.
static TextBuffer normalized(StringRef Path) {
  TextBuffer Result("/");
  sys::path::append(Result, Path);
  sys::path::remove_dots(Result, /*remove_dot_dot=*/true);
  return Result;
}

/// The facts may have a relative path where the user has a full one. That is
/// the weaker match, so it counts only if no path ends in \p Name.
static BitVector filesNamed(const Program &Input, StringRef Name) {
  TextBuffer Wanted = normalized(Name);
  BitVector Longer(Input.Files.size()), Shorter(Input.Files.size());
  for (auto [Index, File] : enumerate(Input.Files)) {
    TextBuffer Path = normalized(File);
    Longer[Index] = Path.ends_with(Wanted);
    Shorter[Index] = Wanted.ends_with(Path);
  }
  return Longer.any() ? Longer : Shorter;
}

static void preferPointerCalls(std::vector<Candidate> &Calls) {
  if (!all_of(Calls, std::mem_fn(&Candidate::IsDirect)))
    llvm::erase_if(Calls, std::mem_fn(&Candidate::IsDirect));
}

/// The few of \p Numbers that are closest to \p Wanted, in order.
static std::string nearest(const std::set<uint32_t> &Numbers, uint32_t Wanted) {
  SmallVector<uint32_t> Best(Numbers.begin(), Numbers.end());
  std::ranges::sort(Best, {}, [&](uint32_t Number) {
    return std::pair(AbsoluteDifference(Number, Wanted), Number);
  });
  Best.truncate(std::min<size_t>(Best.size(), 3));
  llvm::sort(Best);
  return join(map_range(Best, [](uint32_t Number) { return utostr(Number); }),
              ", ");
}

static std::string suggest(std::vector<Candidate> InFile, const Place &Wanted) {
  std::set<uint32_t> Numbers;
  for (const Candidate &Each : InFile)
    if (Each.Where.Line == Wanted.Line)
      Numbers.insert(Each.Where.Column);
  if (!Numbers.empty())
    return "the nearest columns with calls: " + nearest(Numbers, Wanted.Column);
  preferPointerCalls(InFile);
  for (const Candidate &Each : InFile)
    Numbers.insert(Each.Where.Line);
  return std::string("the nearest lines with ") +
         (InFile.front().IsDirect ? "" : "virtual or indirect ") +
         "calls: " + nearest(Numbers, Wanted.Line);
}

Expected<std::vector<ChosenCall>> pta::findCalls(const Program &Input,
                                                 StringRef Text) {
  Expected<Place> Wanted = parsePlace(Text);
  if (!Wanted)
    return Wanted.takeError();
  BitVector Files = filesNamed(Input, Wanted->File);
  std::vector<Candidate> InFile, Found;
  bool HasPositions = false;
  for (SymbolId Caller : Input.Symbols.ids())
    for (auto [Index, Site] : enumerate(Input.body(Caller).Calls)) {
      if (Site.Where.File == FileId::None || !Site.Where.Line)
        continue;
      HasPositions = true;
      if (Files[raw(Site.Where.File)])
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

  copy_if(InFile, std::back_inserter(Found), [&](const Candidate &Each) {
    return Each.Where.Line == Wanted->Line &&
           (!Wanted->Column || Each.Where.Column == Wanted->Column);
  });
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
