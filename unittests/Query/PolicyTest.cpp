//===- PolicyTest.cpp - The YAML of policy files --------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "pta/Query/Policy.h"
#include "gtest/gtest.h"

using namespace llvm;
using namespace pta;

/// The rules in one line, without their positions, or the error.
static std::string describe(const std::string &Text) {
  Expected<Policy> Read = readPolicy({Text, "p.yaml"});
  if (!Read)
    return toString(Read.takeError());
  std::string Result;
  for (const Rule &Each : Read->Rules) {
    Result += Each.Name;
    for (const auto *Names : {&Each.From, &Each.Forbid, &Each.ExceptThrough}) {
      Result += " /";
      for (const RuleName &Name : *Names)
        Result += " '" + Name.Text + "'";
    }
    Result += Each.IncludeTests ? " tests" : "";
    Result += Each.ExactOnly ? " exact" : "";
    Result += Each.MaxDepth ? " depth=" + std::to_string(*Each.MaxDepth) : "";
    Result += " paths=" + std::to_string(Each.MaxPaths);
    Result += Each.Precision ? " " + Each.Precision->name() : "";
    Result += ";";
  }
  return Result;
}

/// The same for a rule whose third line is \p Line.
static std::string describeLine(const std::string &Line) {
  return describe("rules:\n- name: r\n  " + Line + "\n");
}

TEST(PolicyTest, SpellingsOfOneRuleAgree) {
  for (const char *Text : {
           "rules:\n- name: r\n  from: [a::f]\n  forbid: ['x*']\n"
           "  except-through: [\"g(int, char)\"]\n  include-tests: true\n"
           "  edges: exact\n  max-depth: 5\n  max-paths: 2\n  tier: 1-call\n",
           "\xef\xbb\xbf# first\r\n\r\nrules: # all\r\n  name: r # one\r\n"
           "  from: a::f\r\n  forbid: x* # glob\r\n\r\n  except-through:\r\n"
           "    # why\r\n    - g(int, char)\r\n  include-tests: Yes\r\n"
           "  edges: Exact\r\n  max-depth: '5'\r\n  max-paths: 2\r\n"
           "  tier: 1-Call",
           "\xef\xbb\xbfrules: [{name: r, from: 'a::f', forbid: x*, tier: "
           "1-call,\r\n except-through: 'g(int, char)', include-tests: "
           "true,\r\n"
           " edges: exact, max-depth: 5, max-paths: 2}]\r\n",
       })
    EXPECT_EQ(describe(Text), "r / 'a::f' / 'x*' / 'g(int, char)' tests exact "
                              "depth=5 paths=2 1-call;")
        << Text;
}

TEST(PolicyTest, AnchorsShareAList) {
  EXPECT_EQ(describe("rules:\n- {name: a, forbid: &shell [system, popen]}\n"
                     "- {name: b, forbid: [*shell, fork]}\n"),
            "a / / 'system' 'popen' / paths=3;"
            "b / / 'system' 'popen' 'fork' / paths=3;");
}

TEST(PolicyTest, NamesMayHaveSpacesAndCommas) {
  for (std::string Name :
       {"operator new", "A::operator<", "A::operator,", "f(int, char) const",
        "v<int, long>::at", "{a,b}*", "(anonymous namespace)::f"})
    EXPECT_EQ(describeLine("forbid: '" + Name + "'"),
              "r / / '" + Name + "' / paths=3;");
}

TEST(PolicyTest, WhatWouldHoldByMistakeIsAnError) {
  EXPECT_EQ(describe("rules:\n"), "p.yaml:1: the policy has no rules");
  EXPECT_EQ(describe("# empty\n").substr(0, 7), "p.yaml:");
  EXPECT_EQ(describeLine("from: f"), "p.yaml:2: the rule has no 'forbid'");
  EXPECT_EQ(describeLine("forbid:"), "p.yaml:3: 'forbid' names no function");
  EXPECT_EQ(describeLine("from: []"), "p.yaml:3: 'from' names no function");
  EXPECT_EQ(describeLine("forbid: ''"), "p.yaml:3: '' is empty");
  for (std::string Names : {"system popen", "system, popen", "system|popen"})
    EXPECT_EQ(describeLine("forbid: " + Names),
              "p.yaml:3: '" + Names +
                  "' looks like several names; write a list, as in [a, b]");
  EXPECT_EQ(describeLine("forbid: [f(int, char)]"),
            "p.yaml:3: 'f(int' lacks a parenthesis; put a name that has commas "
            "in quotes");
  EXPECT_EQ(describeLine("forbid: f\n  forbid: g"),
            "p.yaml:4: the key 'forbid' appears twice");
}

TEST(PolicyTest, ErrorsNameTheirLine) {
  EXPECT_EQ(describeLine("forbids: f").substr(0, 47),
            "p.yaml:3: unknown key 'forbids'; expected name,");
  EXPECT_EQ(describe("rules:\n\n- forbid: f\n"),
            "p.yaml:3: the rule has no 'name'");
  EXPECT_EQ(describeLine("forbid: f\n- forbid: g\n  name: r"),
            "p.yaml:5: two rules have the name 'r'");
  EXPECT_EQ(describeLine("edges: some"),
            "p.yaml:3: 'edges' is all or exact, not 'some'");
  EXPECT_EQ(describeLine("max-depth: -1"),
            "p.yaml:3: 'max-depth' takes a whole number from 1, not '-1'");
  EXPECT_EQ(describeLine("max-paths: 0"),
            "p.yaml:3: 'max-paths' takes a whole number from 1, not '0'");
  EXPECT_EQ(describeLine("tier: [rta, vta]"),
            "p.yaml:3: 'tier' takes one value");
  EXPECT_EQ(describeLine("tier: best").substr(0, 29),
            "p.yaml:3: unknown tier 'best'");
  EXPECT_EQ(describeLine("include-tests:"), "p.yaml:3: expected true or false");
}

TEST(PolicyTest, ACutFileIsReadOrRefusedWithItsLine) {
  std::string Text = "rules:\n- name: r\n  forbid: &a [f, \"g*\"]\n"
                     "  from:\n  - *a\n  tier: rta\n-\n- {max-depth: 3}\n";
  for (size_t Length = 0; Length <= Text.size(); ++Length) {
    std::string Result = describe(Text.substr(0, Length));
    EXPECT_TRUE(Result.starts_with("r /") || Result.starts_with("p.yaml:"))
        << Result;
  }
}
