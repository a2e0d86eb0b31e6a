//===- CheckTest.cpp - Which graphs a policy needs ------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "pta/Query/Check.h"
#include "pta/Extract/Extract.h"
#include "pta/Input/Input.h"
#include "pta/Models/Models.h"
#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/SourceMgr.h"
#include "gtest/gtest.h"

using namespace llvm;
using namespace pta;

static constexpr StringLiteral Source = R"(
  @safe = internal global ptr @greet
  @risky = internal global ptr @shell
  declare i32 @system(ptr)
  define void @greet() { ret void }
  define void @shell() {
    call i32 @system(ptr null)
    ret void
  }
  define void @innocent() {
    %f = load ptr, ptr @safe
    call void %f()
    ret void
  }
  define void @guilty() {
    %f = load ptr, ptr @risky
    call void %f()
    ret void
  }
  define void @unused() { ret void }
  define i32 @main() {
    call void @innocent()
    call void @guilty()
    ret i32 0
  })";

/// The tiers that are computed for a rule from each of \p Starts, with `+`
/// after those that have more roots.
static std::string tiersFor(ArrayRef<StringRef> Starts,
                            std::optional<uint64_t> MaxSteps = {}) {
  LLVMContext Context;
  SMDiagnostic Problem;
  std::unique_ptr<Module> IR = parseAssemblyString(Source, Problem, Context);
  Program Input = cantFail(Program::link(cantFail(readModule(*IR, {}))));
  ModelSet Models = ModelSet::builtin();
  size_t NumRoots = Input.Roots.size();

  Policy Rules;
  for (StringRef Start : Starts) {
    Rule &New = Rules.Rules.emplace_back();
    New.From = {{Start.str()}};
    New.Forbid = {{"system"}};
  }
  std::string Built;
  Error Failed =
      checkPolicy(Input, Rules, std::nullopt, [&](Tier Rung) {
        Built += Rung.name() + (Input.Roots.size() > NumRoots ? "+ " : " ");
        return buildCallGraph(Input, Models, {Rung, MaxSteps});
      }).takeError();
  EXPECT_EQ(Input.Roots.size(), NumRoots);
  EXPECT_FALSE(Input.IsLibrary);
  return Built + (Failed ? "error: " + toString(std::move(Failed)) : "");
}

TEST(CheckTest, EachTierIsComputedOnceAndOnlyIfNeeded) {
  EXPECT_EQ(tiersFor({"greet", "shell"}), "rta ");
  EXPECT_EQ(tiersFor({"innocent", "innocent"}), "rta andersen ");
  EXPECT_EQ(tiersFor({"innocent", "guilty", "main"}),
            "rta andersen selective ");
}

TEST(CheckTest, RulesWithTheSameUnreachedStartsShareAGraph) {
  EXPECT_EQ(tiersFor({"unused", "innocent", "unused"}), "rta rta+ andersen ");
}

TEST(CheckTest, SelectiveIsSkippedIfAndersenRanOut) {
  EXPECT_EQ(tiersFor({"guilty"}, 1), "rta andersen ");
}

TEST(CheckTest, ATypoIsFoundBeforeAnyAnalysis) {
  EXPECT_TRUE(tiersFor({"main", "mian"}).starts_with("error: "));
}
