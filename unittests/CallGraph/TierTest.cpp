//===- TierTest.cpp - The names of tiers ----------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "pta/CallGraph/Tier.h"
#include "gtest/gtest.h"

using namespace llvm;
using namespace pta;

/// The name of the tier that is read, or the error.
static std::string reread(StringRef Name) {
  Expected<Tier> Parsed = Tier::parse(Name);
  return Parsed ? Parsed->name() : toString(Parsed.takeError());
}

TEST(TierTest, NamesRoundTrip) {
  for (auto [Name, Form] : {std::pair("rta", Tier::RTA),
                            {"vta", Tier::VTA},
                            {"andersen", Tier::Andersen}}) {
    EXPECT_EQ(Tier{Form}.name(), Name);
    EXPECT_EQ(cantFail(Tier::parse(Name)).Form, Form);
  }
}

TEST(TierTest, ReadsAnyDepth) {
  EXPECT_EQ(cantFail(Tier::parse("2-Object")), (Tier{Tier::Object, 2}));
  for (StringRef Name : {"1-call", "3-type", "1000000-object", "selective"})
    EXPECT_EQ(reread(Name), Name);
}

TEST(TierTest, TheDefaultIsAndersen) { EXPECT_EQ(Tier().name(), "andersen"); }

TEST(TierTest, IgnoresLetterCaseAndSurroundingSpace) {
  EXPECT_EQ(reread("VTA"), "vta");
  EXPECT_EQ(reread(" Andersen\r\n"), "andersen");
}

TEST(TierTest, AnUnknownNameListsTheTiers) {
  for (std::string Name :
       {"", "anders", "rta,vta", "r ta", "%s", "0-call", "K-call", "-call",
        "2-rta", "2rta", "0rta", "99999999999-call"})
    EXPECT_EQ(reread(Name), "unknown tier '" + Name +
                                "'; the tiers are direct, cha, rta, xta, "
                                "steensgaard, vta, andersen, selective, "
                                "K-call, K-object, K-type, with K from 1");
}
