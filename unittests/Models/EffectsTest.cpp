//===- EffectsTest.cpp - The language of effects --------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Describe.h"
#include "llvm/Support/xxhash.h"
#include "gtest/gtest.h"
#include <random>

using namespace llvm;
using namespace pta;
using namespace pta::test;

static std::string fileWith(StringRef Effects) {
  return "models: {names: f, effects: '" + Effects.str() + "'}";
}

/// What the effects do, or their error.
static std::string compile(StringRef Effects, ArrayRef<uint32_t> Constants = {},
                           unsigned PointerSize = 8) {
  ModelSet Models;
  std::string Problem = add(Models, fileWith(Effects));
  return Problem.empty() ? describe(Models, "f", Constants, PointerSize)
                         : Problem;
}

TEST(EffectsTest, Expressions) {
  EXPECT_EQ(compile(""), "");
  EXPECT_EQ(compile("return arg2; return new; return external; return varargs"),
            "return arg2|new0|external|varargs");
  EXPECT_EQ(compile("return library; return cast(*arg0)"),
            "return library|cast(*(arg0))");
  EXPECT_EQ(compile("escape *arg0 + 8"), "escape *(arg0)+8");
  EXPECT_EQ(compile("escape *(arg0 - 8)"), "escape *(arg0-8)");
  EXPECT_EQ(compile("return *arg0[]"), "return *(arg0[1])");
  EXPECT_EQ(compile("x = arg0; x = arg1; *x = arg2"), "*(arg0|arg1) = arg2");
}

TEST(EffectsTest, WordsFollowThePointerSize) {
  EXPECT_EQ(compile("return arg0 + 2 words", {}, 8), "return arg0+16");
  EXPECT_EQ(compile("return arg0 + 2 words", {}, 4), "return arg0+8");
}

TEST(EffectsTest, ConstantArgumentsSharpenSizes) {
  EXPECT_EQ(compile("return new(arg0)", {24}), "return new24");
  EXPECT_EQ(compile("return arg0[arg1]", {0, 24}), "return arg0[24]");
  EXPECT_EQ(compile("return arg0[arg1]"), "return arg0[1]");
}

TEST(EffectsTest, CopyKeepsWordsApartWhenItsSizeIsKnown) {
  StringRef Copy = "copy(arg0, arg1, arg2)";
  EXPECT_EQ(compile(Copy, {0, 0, 16}),
            "*(arg0) = *(arg1); *(arg0+8) = *(arg1+8)");
  EXPECT_EQ(compile(Copy), "*(arg0[1]) = *(arg1[1])");
  EXPECT_EQ(compile(Copy, {0, 0, 1 << 20}), "*(arg0[1]) = *(arg1[1])");
}

TEST(EffectsTest, ConditionHoldsForFewWholeWords) {
  StringRef Effects = "if words(arg1, 2) escape arg0; return arg0";
  for (uint32_t Size : {8, 16})
    EXPECT_EQ(compile(Effects, {0, Size}), "escape arg0; return arg0");
  for (uint32_t Size : {0, 4, 12, 24})
    EXPECT_EQ(compile(Effects, {0, Size}), "return arg0");
}

TEST(EffectsTest, ConditionOnAValueHoldsUnlessAConstantRulesItOut) {
  StringRef Effects = "if arg0 in (3, 5) escape arg1; if arg0 not in (5) { "
                      "escape arg2; return new }";
  EXPECT_EQ(compile(Effects, {5}), "escape arg1");
  EXPECT_EQ(compile(Effects, {4}), "escape arg2; return new0");
  for (uint32_t Value : {3, 0})
    EXPECT_EQ(compile(Effects, {Value}),
              "escape arg1; escape arg2; return new0");
}

TEST(EffectsTest, WithNoArgumentsEveryConditionHolds) {
  ModelSet Models;
  ASSERT_EQ(
      add(Models,
          fileWith(
              "if words(arg0, 1) call arg1(); if arg0 in (1) call arg2()")),
      "");
  EXPECT_EQ(describe(Models, "f", {0}), "call arg2()");
  EXPECT_EQ(describe(Models, "f"), "call arg1(); call arg2()");
}

TEST(EffectsTest, Calls) {
  EXPECT_EQ(compile("return call (*arg0)(_, arg1)"),
            "call *(arg0)(_, arg1); return result0");
  EXPECT_EQ(compile("virtual arg0.2 words(arg1)"), "call arg0.16(arg0, arg1)");
  EXPECT_EQ(compile("vtable arg0 + 16; vtable arg0"), "vtable 0; vtable 16");
}

TEST(EffectsTest, SignaturesSayWhatIsPassedAndUsed) {
  ModelSet Models;
  ASSERT_EQ(add(Models, fileWith("call arg0(_, _); "
                                 "_ = virtual arg1.8(arg0, this) of _ZTS1A")),
            "");
  const Body &Code = Models.find("f")->bodyFor({}, 8);
  ASSERT_EQ(Code.Calls.size(), 2U);
  EXPECT_EQ(Code.Calls[0].Type, Signature{.Integers = 2});
  EXPECT_EQ(Code.Calls[1].Type,
            (Signature{.Integers = 2, .Result = Signature::InInteger}));
  EXPECT_EQ(Code.Calls[1].ReceiverArgument, 1U);
  EXPECT_EQ(Code.Calls[1].Declarer, ClassId(xxh3_64bits("_ZTS1A")));
}

TEST(EffectsTest, HiddenVariablesAreSharedBetweenFiles) {
  ModelSet Models;
  ASSERT_EQ(add(Models, "models: {names: f, effects: '@a = arg0; @b = arg1'}"),
            "");
  ASSERT_EQ(add(Models, "models: {names: g, effects: return @b}"), "");
  EXPECT_EQ(describe(Models, "f"), "*(&@0) = arg0; *(&@1) = arg1");
  EXPECT_EQ(describe(Models, "g"), "return *(&@1)");
}

TEST(EffectsTest, BodiesAreSharedUnlessAUsedConstantDiffers) {
  ModelSet Models;
  ASSERT_EQ(add(Models, fileWith("return new(arg0)")), "");
  auto BodyFor = [&](uint32_t First, uint32_t Second) {
    return &Models.find("f")->bodyFor(
        {{.Constant = First}, {.Constant = Second}}, 8);
  };
  const Body *First = BodyFor(8, 1);
  EXPECT_NE(First, BodyFor(16, 1));
  EXPECT_EQ(First, BodyFor(8, 2));
}

TEST(EffectsTest, ErrorsNameTheirCause) {
  EXPECT_EQ(compile("return"),
            "m.yaml:1: expected an expression at the end of the effect");
  EXPECT_EQ(compile("return neww"),
            "m.yaml:1: 'neww' is neither a keyword nor assigned before this");
  EXPECT_EQ(compile("return arg0 arg1"),
            "m.yaml:1: expected the end of the effect, not 'arg1'");
  EXPECT_EQ(compile("escape arg99"),
            "m.yaml:1: expected one of arg0 to arg31, not 'arg99'");
  EXPECT_EQ(compile("arg0 = new"), "m.yaml:1: expected an effect, not 'arg0'");
  EXPECT_EQ(compile("if size escape arg0"),
            "m.yaml:1: expected 'words' or an argument, not 'size'");
  EXPECT_EQ(compile("if arg0 in (0) escape arg1"),
            "m.yaml:1: 0 cannot be told from an argument that is not constant");
  EXPECT_EQ(compile("if arg0 in (1) { escape arg1"),
            "m.yaml:1: expected '}' at the end of the effect");
  EXPECT_EQ(
      compile("if arg0 in (1) { return new; if arg1 in (1) return arg2 }"),
      "m.yaml:1: one 'if' cannot guard another");
  EXPECT_EQ(compile("vtable arg1"), "m.yaml:1: expected 'arg0', not 'arg1'");
  EXPECT_EQ(compile("return " + std::string(10000, '(')),
            "m.yaml:1: the effect is nested too deeply");
}

TEST(EffectsTest, WhateverIsAcceptedUsesOnlyItsOwnVariables) {
  const char *Tokens[] = {
      "return", "escape", "arg0", "arg1", "new", "*",
      "=",      "x",      "@h",   "[]",   "_",   "+ 8",
      "call",   "()",     "(",    ")",    ";",   "if words(arg1, 1)"};
  std::mt19937 Random(1);
  unsigned Accepted = 0;
  for (unsigned Round = 0; Round < 20000; ++Round) {
    std::string Effects;
    for (unsigned Length = Random() % 6 + 2; Length; --Length)
      (Effects += Tokens[Random() % std::size(Tokens)]) += ' ';
    ModelSet Models;
    if (!add(Models, fileWith(Effects)).empty())
      continue;
    ++Accepted;
    std::vector<Argument> Arguments(Round % 2);
    const Body &Code = Models.find("f")->bodyFor(Arguments, 8);
    for (const Constraint &Each : Code.Constraints)
      EXPECT_LT(raw(Each.Value), Code.NumVars) << Effects;
    for (const Call &Site : Code.Calls)
      EXPECT_LT(raw(Site.Pointer), Code.NumVars) << Effects;
  }
  EXPECT_GT(Accepted, 100U);
}
