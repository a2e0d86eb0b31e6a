//===- Options.cpp - Analysis options as users spell them -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Sizes of memory follow GNU coreutils: K and KiB are 1024, and KB is 1000.
//===----------------------------------------------------------------------===//

#include "pta/Report/Options.h"
#include "Listing.h"
#include "llvm/ADT/StringExtras.h"
#include <cmath>

using namespace llvm;
using namespace pta;

static constexpr uint64_t Unlimited = ~0ULL;

static std::optional<uint64_t> parseUnit(StringRef Unit, bool IsMemory) {
  uint64_t Base = IsMemory ? 1024 : 1000;
  if (IsMemory && Unit.size() == 3)
    Unit.consume_back_insensitive("iB");
  else if (IsMemory && Unit.consume_back_insensitive("B"))
    Base = 1000;
  uint64_t Scale = 1;
  if (Unit.empty())
    return Scale;
  for (StringRef Prefix : {"k", "M", "G", "T"}) {
    Scale *= Base;
    if (Unit.equals_insensitive(Prefix))
      return Scale;
  }
  return std::nullopt;
}

/// An amount too large to count is no limit.
static std::optional<uint64_t> parseAmount(StringRef Text, bool IsMemory) {
  if (Text.equals_insensitive("unlimited"))
    return Unlimited;
  StringRef Digits = Text.take_front(Text.find_first_not_of("0123456789.eE"));
  std::optional<uint64_t> Scale =
      parseUnit(Text.drop_front(Digits.size()).ltrim(), IsMemory);
  double Number = 0;
  if (!Scale || Digits.empty() || !to_float(Digits, Number))
    return std::nullopt;
  double Amount = std::round(Number * double(*Scale));
  return Amount >= double(Unlimited) ? Unlimited : uint64_t(Amount);
}

static Error parseLimit(StringRef Item, AnalysisOptions &Limits) {
  StringRef Key, Value = Item;
  if (Item.contains('='))
    std::tie(Key, Value) = Item.split('=');
  Key = Key.trim();
  Value = Value.trim();
  bool IsMemory = Key.equals_insensitive("memory") ||
                  Key.equals_insensitive("bytes") ||
                  // A lone B may stand for a billion.
                  (Key.empty() && Value.ends_with_insensitive("B") &&
                   Value.size() > 1 && isAlpha(Value.drop_back().back()));
  if (!IsMemory && !Key.empty() && !Key.equals_insensitive("steps"))
    return createStringError("unknown limit '" + escaped(Key) +
                             "'; the limits are steps and memory");

  std::optional<uint64_t> Amount = parseAmount(Value, IsMemory);
  if (!Amount)
    return createStringError(
        "'" + escaped(Value) + "' is not " +
        (IsMemory ? "an amount of memory, such as 512MiB, 4GiB or unlimited"
                  : "a number of steps, such as 500000, 50M or unlimited"));
  std::optional<uint64_t> &Limit = IsMemory ? Limits.MaxBytes : Limits.MaxSteps;
  if (Limit)
    return createStringError(Twine(IsMemory ? "memory is" : "steps are") +
                             " given twice; a comma separates limits, as in "
                             "steps=50M,memory=4GiB");
  Limit = Amount;
  return Error::success();
}

static Error parseBudget(StringRef Text, AnalysisOptions &Options) {
  if (Text.equals_insensitive("unlimited")) {
    Options.MaxSteps = Options.MaxBytes = Unlimited;
    return Error::success();
  }
  AnalysisOptions Given;
  SmallVector<StringRef> Items;
  Text.split(Items, ',');
  for (StringRef Item : Items)
    if (Error Failure = parseLimit(Item, Given))
      return createStringError("bad budget: " + toString(std::move(Failure)));
  if (Given.MaxSteps)
    Options.MaxSteps = Given.MaxSteps;
  if (Given.MaxBytes)
    Options.MaxBytes = Given.MaxBytes;
  return Error::success();
}

static Error parseHeap(StringRef Text, AnalysisOptions &Options) {
  if (Text.equals_insensitive("site"))
    Options.Heap = HeapNaming::BySite;
  else if (Text.equals_insensitive("type"))
    Options.Heap = HeapNaming::ByType;
  else
    return createStringError("unknown heap naming '" + escaped(Text) +
                             "'; the namings are site and type");
  return Error::success();
}

Expected<bool> pta::parseAnalysisOption(StringRef Name, StringRef Value,
                                        AnalysisOptions &Options) {
  if (Name != "budget" && Name != "heap")
    return false;
  auto Parse = Name == "budget" ? parseBudget : parseHeap;
  if (Error Failure = Parse(Value.trim(), Options))
    return Failure;
  return true;
}
