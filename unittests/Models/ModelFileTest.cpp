//===- ModelFileTest.cpp - The YAML of model files ------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Describe.h"
#include "gtest/gtest.h"

using namespace llvm;
using namespace pta;
using namespace pta::test;

static std::string errorOf(StringRef Text) {
  ModelSet Models;
  return add(Models, Text);
}

TEST(ModelFileTest, SpellingsOfOneModelAgree) {
  for (StringRef Text : {
           "models:\n- names: [f, g]\n  effects: [escape arg0, return new]\n",
           "models:\n  names: f g\n  effects: escape arg0; return new",
           "\xef\xbb\xbfmodels:\r\n\r\n- names: g\r\n    f # both\r\n"
           "  effects: |\r\n    escape arg0 # kept\r\n\r\n    return new\r\n",
           "\xef\xbb\xbf# first\n---\nmodels:\n---\nmodels:\n- names: g\n"
           "  effects: &e [escape arg0, return new]\n"
           "- names: f\n  effects: *e\n",
       }) {
    ModelSet Models;
    ASSERT_EQ(add(Models, Text), "") << Text.str();
    for (StringRef Name : {"f", "g"})
      EXPECT_EQ(describe(Models, Name), "escape arg0; return new0")
          << Text.str();
  }
}

TEST(ModelFileTest, FlagsImplyAResult) {
  ModelSet Models;
  ASSERT_EQ(add(Models, "models:\n- {names: a, allocator: true}\n"
                        "- {names: s, looks-up-symbols: Yes}\n"),
            "");
  EXPECT_TRUE(Models.find("a")->MarksAllocator);
  EXPECT_FALSE(Models.find("a")->LooksUpSymbols);
  EXPECT_EQ(describe(Models, "a"), "return new0");
  EXPECT_TRUE(Models.find("s")->LooksUpSymbols);
  EXPECT_EQ(describe(Models, "s"), "return external");
}

TEST(ModelFileTest, ExactNamesThenLaterFilesThenEarlierEntriesWin) {
  ModelSet Models;
  ASSERT_EQ(add(Models, "models:\n- {names: 'a*z', effects: return arg0}\n"
                        "- {names: 'ab* aa*', effects: return arg1}\n"
                        "- {names: abz old, effects: return arg2}\n"),
            "");
  ASSERT_EQ(add(Models, "models: {names: '*bz old', effects: return arg3}"),
            "");
  EXPECT_EQ(describe(Models, "abc"), "return arg1");
  EXPECT_EQ(describe(Models, "abcz"), "return arg0");
  EXPECT_EQ(describe(Models, "acz"), "return arg0");
  EXPECT_EQ(describe(Models, "abbz"), "return arg3");
  EXPECT_EQ(describe(Models, "abz"), "return arg2");
  EXPECT_EQ(describe(Models, "old"), "return arg3");
  EXPECT_EQ(describe(Models, "ac"), "no model");
}

TEST(ModelFileTest, ErrorsNameTheirLine) {
  EXPECT_EQ(errorOf(""), "m.yaml:1: expected a mapping with the key 'models'");
  EXPECT_EQ(errorOf("\nModels: []"),
            "m.yaml:2: unknown key 'Models'; expected models");
  EXPECT_EQ(errorOf("models:\n- names: f\n  names: g"),
            "m.yaml:3: the key 'names' appears twice");
  EXPECT_EQ(errorOf("models:\n- names: f\n- effects: return new"),
            "m.yaml:3: the model has no names");
  EXPECT_EQ(errorOf("models:\n- names: f\n- names: f"),
            "m.yaml:3: 'f' has two models");
  EXPECT_EQ(errorOf("models:\n- names: f\n  allocator: maybe"),
            "m.yaml:3: expected true or false");
  EXPECT_EQ(errorOf("models:\r\n- names: f\r\n  effects: |\r\n\r\n"
                    "    return new\r\n    return )\r\n"),
            "m.yaml:6: expected an expression, not ')'");
  EXPECT_EQ(errorOf("models:\n- names: f\n  effects:\n  - return new\n  - x y"),
            "m.yaml:5: unknown effect 'x'; expected return, escape, call, "
            "virtual, copy, vtable, if or an assignment");
}

TEST(ModelFileTest, LikelyMistakesGetAdvice) {
  EXPECT_EQ(errorOf("models:\n- names: ns::f"),
            "m.yaml:2: 'ns::f' is not a linkage name; 'pta gaps' shows them");
  EXPECT_EQ(errorOf("models:\n- names: f, g"),
            "m.yaml:2: separate names with spaces, or write a list: [a, b]");
  EXPECT_EQ(errorOf("models:\n- names: f\n  effects: *arg0 = new"),
            "m.yaml:3: YAML reads '*arg0' as an alias; put the text in quotes");
  EXPECT_EQ(errorOf(StringRef("\xff\xfem\0", 4)),
            "m.yaml:1: the file is in UTF-16; save it as UTF-8");
  std::string Reserved = errorOf("models:\n- names: f\n  effects: @x = arg0");
  EXPECT_TRUE(StringRef(Reserved).starts_with("m.yaml:3: invalid YAML"));
  EXPECT_TRUE(StringRef(Reserved).ends_with("in quotes.")) << Reserved;
  EXPECT_TRUE(StringRef(errorOf("models:\n- names: f[a"))
                  .starts_with("m.yaml:2: 'f[a': "));
}

TEST(ModelFileTest, ABadFileAddsNothing) {
  ModelSet Models;
  EXPECT_NE(add(Models, "models:\n- names: f\n- names: g\n  effects: ?!"), "");
  EXPECT_EQ(describe(Models, "f"), "no model");
}

TEST(ModelFileTest, ACutFileIsReadOrRefusedWithItsLine) {
  std::string Text = "models:\n- names: [f, \"g*\"]\n  allocator: true\n"
                     "  effects:\n  - &a |\n    return new\n  - {x: *a}\n";
  for (size_t Length = 0; Length <= Text.size(); ++Length) {
    std::string Problem = errorOf(Text.substr(0, Length));
    EXPECT_TRUE(Problem.empty() || StringRef(Problem).starts_with("m.yaml:"))
        << Problem;
  }
}
