//===- SetPoolTest.cpp - Interned sets against std::set -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "pta/Solver/SetPool.h"
#include "gtest/gtest.h"
#include <algorithm>
#include <map>
#include <random>
#include <set>

using namespace llvm;
using namespace pta;

using Elements = std::set<uint32_t>;
using Sequence = std::vector<uint32_t>;

static Sequence list(SetPool &Pool, SetId Set) {
  Sequence Result;
  Pool.forEach(Set, [&](uint32_t Element) { Result.push_back(Element); });
  return Result;
}

/// Applies random operations to earlier results, with elements below \p Limit.
static void checkOperations(unsigned Seed, uint32_t Limit) {
  std::mt19937 Random(Seed);
  SetPool Pool;
  std::map<Elements, SetId> Ids = {{{}, SetId::Empty}};
  std::vector<decltype(Ids)::const_iterator> Made = {Ids.begin()};
  auto Pick = [&]() -> auto & { return *Made[Random() % Made.size()]; };

  for (unsigned Round = 0; Round != 3000; ++Round) {
    const auto &[Left, LeftId] = Pick();
    const auto &[Right, RightId] = Pick();
    Elements Wanted;
    auto Into = std::inserter(Wanted, Wanted.end());
    SetId Found;
    switch (Random() % 6) {
    case 0:
      Wanted.insert(Random() % Limit);
      Found = Pool.singleton(*Wanted.begin());
      break;
    case 1: {
      Sequence Given(Random() % 40);
      for (uint32_t &Element : Given)
        Wanted.insert(Element = Random() % Limit);
      Found = Pool.make(Given);
      break;
    }
    case 2:
      std::ranges::set_union(Left, Right, Into);
      Found = Pool.unite(LeftId, RightId);
      break;
    case 3:
      std::ranges::set_difference(Left, Right, Into);
      Found = Pool.subtract(LeftId, RightId);
      break;
    case 4:
      std::ranges::set_intersection(Left, Right, Into);
      Found = Pool.intersect(LeftId, RightId);
      break;
    default: {
      std::vector<SetId> Parts(Random() % 7);
      for (SetId &Part : Parts) {
        const auto &[Contents, Id] = Pick();
        Wanted.insert(Contents.begin(), Contents.end());
        Part = Id;
      }
      Found = Pool.unite(Parts);
    }
    }

    ASSERT_EQ(list(Pool, Found), Sequence(Wanted.begin(), Wanted.end()));
    ASSERT_EQ(Pool.size(Found), Wanted.size());
    if (!Wanted.empty()) {
      ASSERT_EQ(Pool.front(Found), *Wanted.begin());
    }
    for (uint32_t Element : Left)
      ASSERT_EQ(Pool.contains(Found, Element), Wanted.contains(Element));
    Made.push_back(Ids.emplace(Wanted, Found).first);
    ASSERT_EQ(Found, Made.back()->second) << "equal sets have two ids";
  }
}

TEST(SetPoolTest, AgreesWithStdSet) {
  for (uint32_t Limit : {5, 65, 700, 5000, 1 << 20})
    for (unsigned Seed : seq(3U)) {
      SCOPED_TRACE(testing::Message()
                   << "limit " << Limit << ", seed " << Seed);
      checkOperations(Seed, Limit);
    }
}

TEST(SetPoolTest, AVisitorMayMakeSets) {
  SetPool Pool;
  Sequence Given, Seen;
  for (uint32_t Index : seq(5000U))
    Given.push_back(Index * 7);
  Pool.forEach(Pool.make(Given), [&](uint32_t Element) {
    Seen.push_back(Pool.front(Pool.make({Element + 100, Element})));
  });
  EXPECT_EQ(Seen, Given);
}
