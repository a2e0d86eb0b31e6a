//===- SourcePlace.cpp - A place in the source, as people type it ---------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "pta/Query/SourcePlace.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace pta;

/// Starts with a slash, so that a suffix is made of whole components.
static SmallString<128> normalized(StringRef Path) {
  SmallString<128> Result("/");
  sys::path::append(Result, Path);
  sys::path::remove_dots(Result, /*remove_dot_dot=*/true);
  return Result;
}

/// The facts may have a relative path where the user has a full one. That is
/// the weaker match, so it counts only if no path ends in \p Name.
static BitVector filesNamed(const Program &Input, StringRef Name) {
  SmallString<128> Wanted = normalized(Name);
  BitVector Longer(Input.Files.size()), Shorter(Input.Files.size());
  for (auto [Index, File] : enumerate(Input.Files)) {
    SmallString<128> Path = normalized(File);
    Longer[Index] = Path.ends_with(Wanted);
    Shorter[Index] = Wanted.ends_with(Path);
  }
  return Longer.any() ? Longer : Shorter;
}

Expected<SourcePlace> SourcePlace::parse(const Program &Input, StringRef Text) {
  // A compiler's message has a colon after the position.
  SourcePlace Result{Text.trim().rtrim(':')};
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
    return createStringError("'" + Text +
                             "' is not FILE:LINE or FILE:LINE:COLUMN");
  Result.Files = filesNamed(Input, Result.File);
  return Result;
}

std::string pta::nearestNumbers(const std::set<uint32_t> &Numbers,
                                uint32_t Wanted) {
  SmallVector<uint32_t> Best(Numbers.begin(), Numbers.end());
  std::ranges::sort(Best, {}, [&](uint32_t Number) {
    return std::pair(AbsoluteDifference(Number, Wanted), Number);
  });
  Best.truncate(std::min<size_t>(Best.size(), 3));
  llvm::sort(Best);
  return join(map_range(Best, [](uint32_t Number) { return utostr(Number); }),
              ", ");
}
