//===- TupleSetTest.cpp - Tests of the tuple engine's sets ----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "../../lib/Datalog/ValueSet.h"
#include "gtest/gtest.h"
#include <random>
#include <set>

using namespace pta::datalog;

namespace {

/// A set, and what it should hold.
struct Twin {
  ValueSet Set;
  std::set<Value> Model;
};

/// Small or large, dense or thin, and now and then with a far value.
Twin randomSet(std::mt19937_64 &Random) {
  Twin Result;
  Value Limit = Value(1) << Random() % 18;
  for (unsigned Count = Random() % (2U << Random() % 10); Count; --Count) {
    Value New = Random() % (Random() % 2000 ? Limit : MaxDomainSize);
    Result.Set.insert(New);
    Result.Model.insert(New);
  }
  Result.Set.settle();
  return Result;
}

void applyRandomOperation(Twin &To, std::mt19937_64 &Random) {
  Twin Other = randomSet(Random);
  auto IsInOther = [&](Value Each) { return Other.Model.contains(Each); };
  Value First = Random() % 200, End = Random() % 5000;
  switch (Random() % 7) {
  case 0:
    To.Set.add(Other.Set);
    To.Set.settle();
    To.Model.merge(Other.Model);
    break;
  case 1:
    Other.Set.subtract(To.Set);
    To.Set.merge(Other.Set);
    To.Model.merge(Other.Model);
    break;
  case 2:
    To.Set.subtract(Other.Set);
    std::erase_if(To.Model, IsInOther);
    break;
  case 3:
    To.Set.assignIntersection(ValueSet(To.Set), Other.Set);
    std::erase_if(To.Model, std::not_fn(IsInOther));
    break;
  case 4:
    To.Set.keepBetween(First, End);
    std::erase_if(To.Model, [&](Value V) { return V < First || V >= End; });
    break;
  case 5:
    To.Set.erase(First);
    To.Model.erase(First);
    break;
  default:
    EXPECT_EQ(To.Set.compact(), To.Model.size());
  }
}

TEST(TupleSetTest, AgreesWithAnOrderedSet) {
  for (unsigned Seed : llvm::seq(500U)) {
    std::mt19937_64 Random(Seed);
    Twin Both = randomSet(Random);
    for (unsigned Step : llvm::seq(12U)) {
      applyRandomOperation(Both, Random);
      std::vector<Value> Listed;
      Both.Set.forEach([&](Value Each) { Listed.push_back(Each); });
      ASSERT_TRUE(llvm::equal(Listed, Both.Model))
          << "seed " << Seed << ", step " << Step;
      ASSERT_EQ(Both.Set.empty(), Listed.empty());
      Value Probe = Random() % 300;
      ASSERT_EQ(Both.Set.contains(Probe), Both.Model.contains(Probe));
    }
  }
}

} // namespace
