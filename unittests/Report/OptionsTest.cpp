//===- OptionsTest.cpp - The spellings of budgets and heap namings --------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "pta/Report/Options.h"
#include "gmock/gmock.h"

using namespace llvm;
using namespace pta;
using testing::HasSubstr;

/// `STEPS BYTES` after all of \p Budgets, or the error.
static std::string limitsOf(ArrayRef<const char *> Budgets) {
  AnalysisOptions Options;
  for (StringRef Text : Budgets)
    if (Error Failure =
            parseAnalysisOption("budget", Text, Options).takeError())
      return toString(std::move(Failure));
  auto Show = [](std::optional<uint64_t> Limit) {
    return !Limit            ? "default"
           : *Limit == ~0ULL ? "all"
                             : std::to_string(*Limit);
  };
  return Show(Options.MaxSteps) + " " + Show(Options.MaxBytes);
}

TEST(OptionsTest, ReadsBudgetsAsPeopleTypeThem) {
  for (auto [Text, Limits] :
       {std::pair("1", "1 default"),
        {"0", "0 default"},
        {"50M", "50000000 default"},
        {"2.5k", "2500 default"},
        {"1e6", "1000000 default"},
        {"4GiB", "default 4294967296"},
        {"memory=4g", "default 4294967296"},
        {"memory=4GB", "default 4000000000"},
        {"bytes=100B", "default 100"},
        {" Steps = 50m, Memory = 1.5 KiB\r\n", "50000000 1536"},
        {"steps=unlimited", "all default"},
        {"99999999999999999999T", "all default"},
        {"Unlimited", "all all"}})
    EXPECT_EQ(limitsOf({Text}), Limits) << Text;
}

TEST(OptionsTest, ALaterBudgetKeepsTheLimitThatItDoesNotMention) {
  EXPECT_EQ(limitsOf({"steps=5", "memory=7", "6"}), "6 7");
}

TEST(OptionsTest, SaysWhatIsWrongWithABudget) {
  for (auto [Text, Message] :
       {std::pair("", "'' is not a number of steps"),
        {"-1", "'-1' is not a number of steps"},
        {"M", "'M' is not a number of steps"},
        {"5B", "'5B' is not a number of steps"},
        {"60s", "'60s' is not a number of steps"},
        {"1.2.3", "'1.2.3' is not a number of steps"},
        {"steps=4GiB", "'4GiB' is not a number of steps"},
        {"memory=4iB", "'4iB' is not an amount of memory"},
        {"time=60", "unknown limit 'time'; the limits are steps and memory"},
        {"1,000,000", "steps are given twice"}})
    EXPECT_THAT(limitsOf({Text}), HasSubstr(Message));
}

TEST(OptionsTest, ReadsHeapNamingsAndLeavesOtherNamesAlone) {
  AnalysisOptions Options;
  EXPECT_TRUE(cantFail(parseAnalysisOption("heap", "Type", Options)));
  EXPECT_FALSE(cantFail(parseAnalysisOption("out", "site", Options)));
  EXPECT_EQ(Options.Heap, HeapNaming::ByType);
  EXPECT_TRUE(cantFail(parseAnalysisOption("heap", "site", Options)));
  EXPECT_EQ(Options.Heap, HeapNaming::BySite);
}
