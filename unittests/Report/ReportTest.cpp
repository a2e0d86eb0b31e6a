//===- ReportTest.cpp - Writes graphs that were made by hand --------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "pta/Report/Report.h"
#include "pta/Report/Gaps.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"
#include "gmock/gmock.h"
#include <random>

using namespace llvm;
using namespace pta;
using testing::HasSubstr;

namespace {

constexpr StringLiteral OddName = "a\tb\n\"\\l&amp;\xff";

Program linkNames(ArrayRef<StringRef> Defined, ArrayRef<StringRef> Undefined) {
  Unit Facts;
  for (StringRef Name : Defined)
    Facts.Symbols.add({.Name = Name, .Linkage = Symbol::Strong});
  for (StringRef Name : Undefined)
    Facts.Symbols.add({.Name = Name});
  LinkInput Input;
  Input.Images.emplace_back().Units.push_back(std::move(Facts));
  return cantFail(Program::link(std::move(Input)));
}

class ReportTest : public testing::Test {
protected:
  ReportTest() { Graph.Roots.push_back({id("main"), RootKind::Main}); }

  SymbolId id(StringRef Name) const { return Input.lookup(Name); }
  Position line(uint32_t Number) const { return {File, Number, 3}; }

  /// The sites of one caller must be added together.
  void addSite(SymbolId Caller, EdgeKind Kind, Position Where,
               ArrayRef<Target> Targets,
               OpenReason Open = OpenReason::Complete) {
    Graph.Sites.push_back({.Caller = Caller,
                           .Kind = Kind,
                           .Open = Open,
                           .Where = Where,
                           .FirstTarget = uint32_t(Graph.Targets.size()),
                           .NumTargets = uint32_t(Targets.size())});
    append_range(Graph.Targets, Targets);
  }

  void addOneOfEach() {
    SymbolId Main = id("main");
    addSite(Main, EdgeKind::Virtual, line(4),
            {{id("_ZN1B1fEv"), id("_ZTV1B"), Main, line(2)}});
    addSite(Main, EdgeKind::Indirect, line(5),
            {{id("z"), SymbolId::None, Main}}, OpenReason::UnseenPointer);
    addSite(Main, EdgeKind::Direct, line(6), {{id("unseen")}});
    addSite(Main, EdgeKind::Direct, {}, {{id("qsort")}});
    addSite(Main, EdgeKind::Direct, {}, {{id("qsort")}});
    addSite(id("qsort"), EdgeKind::Callback, {}, {{id("z")}});
    addSite(id("unseen"), EdgeKind::Callback, {}, {},
            OpenReason::UnseenPointer);
    Graph.UnseenFunctions = {id("unseen")};
  }

  std::string write(Format Form) const {
    std::string Text;
    raw_string_ostream Out(Text);
    writeGraph(Input, Graph, Form, Out);
    return Text;
  }

  Program Input = linkNames({"z", "main", "_ZN1B1fEv", "_ZTV1B", "$a", OddName},
                            {"qsort", "unseen"});
  FileId File = Input.Files.add("x.cpp");
  CallGraph Graph;
};

} // namespace

TEST_F(ReportTest, TSVHasEachEdgeOnce) {
  addOneOfEach();
  EXPECT_EQ(
      write(Format::TSV),
      "caller\tcallee\tkind\tprovenance\tlocation\n"
      "<root>\tmain\troot\tmain\t-\n"
      "main\t<external>\tindirect\tandersen open=unseen-pointer\tx.cpp:5:3\n"
      "main\t_ZN1B1fEv\tvirtual\tandersen vtable=_ZTV1B from=x.cpp:2:3\t"
      "x.cpp:4:3\n"
      "main\tqsort\tdirect\tdirect\t-\n"
      "main\tunseen\tdirect\tdirect\tx.cpp:6:3\n"
      "main\tz\tindirect\tandersen from=main open=unseen-pointer\tx.cpp:5:3\n"
      "qsort\tz\tcallback\tmodel\t-\n"
      "unseen\t<external>\tcallback\tandersen open=unseen-pointer\t-\n");
}

TEST_F(ReportTest, TSVRowsAreSortedAsBytes) {
  std::mt19937 Random(1);
  SymbolId Functions[] = {id("z"), id("main"), id("$a"), id(OddName)};
  for (SymbolId Caller : Functions)
    for (unsigned Count = 0; Count < 50; ++Count)
      addSite(Caller, EdgeKind(Random() % 3), line(Random() % 12),
              {{Functions[Random() % 4]}}, OpenReason(Random() % 2));
  std::string Text = write(Format::TSV);
  SmallVector<StringRef> Rows;
  SplitString(StringRef(Text).split('\n').second, Rows, "\n");
  EXPECT_GT(Rows.size(), 150U);
  EXPECT_EQ(std::ranges::adjacent_find(Rows, std::greater_equal()), Rows.end());
  for (StringRef Row : Rows)
    EXPECT_EQ(Row.count('\t'), 4U) << Row.str();
}

TEST_F(ReportTest, TextShowsWhatTookAnAnalysis) {
  addOneOfEach();
  EXPECT_EQ(write(Format::Text),
            "main\n"
            "  virtual call at x.cpp:4:3\n"
            "    -> B::f()  [class B, from x.cpp:2:3]\n"
            "  indirect call at x.cpp:5:3\n"
            "    -> z  [from main]\n"
            "    -> <external>  [open: unseen-pointer]\n"
            "qsort\n"
            "  callback\n"
            "    -> z\n"
            "\n"
            "andersen: 5 reachable functions; 1 virtual, 1 indirect and 3 "
            "direct calls (other formats list the direct ones)\n");
}

TEST_F(ReportTest, JSONRefersToFunctionsAndSitesByIndex) {
  addOneOfEach();
  json::Value Document = cantFail(json::parse(write(Format::JSON)));
  auto At = [&](StringRef Key, size_t Index) -> json::Object & {
    return *(*Document.getAsObject()->getArray(Key))[Index].getAsObject();
  };
  auto NameOf = [&](const json::Object &Owner, StringRef Key) {
    return At("functions", *Owner.getInteger(Key)).getString("name");
  };
  EXPECT_EQ(NameOf(At("roots", 0), "function"), "main");
  const json::Object &Site = At("sites", *At("gaps", 0).getInteger("site"));
  EXPECT_EQ(NameOf(Site, "caller"), "main");
  EXPECT_EQ(Site.getObject("location")->getInteger("line"), 5);
  const json::Array &Targets = *Site.getArray("targets");
  ASSERT_EQ(Targets.size(), 2U);
  EXPECT_EQ(NameOf(*Targets[0].getAsObject(), "function"), "z");
  EXPECT_EQ(NameOf(*Targets[1].getAsObject(), "function"), "<external>");
}

TEST_F(ReportTest, NamesAndPathsStayText) {
  addSite(id("main"), EdgeKind::Indirect, {Input.Files.add("\x1b[0m\r"), 1, 0},
          {{id(OddName)}});
  StringRef Escaped = "a\\x09b\\x0a\"\\\\l&amp;\xff";
  EXPECT_THAT(write(Format::TSV),
              HasSubstr("main\t" + Escaped.str() +
                        "\tindirect\tandersen\t\\x1b[0m\\x0d:1\n"));
  EXPECT_THAT(write(Format::Text), HasSubstr("-> " + Escaped.str() + "\n"));
  EXPECT_THAT(write(Format::DOT),
              HasSubstr(R"([label="a\\x09b\\x0a\"\\\\l&amp;amp;)"
                        "\xef\xbf\xbd\"];\n"));
  EXPECT_THAT(write(Format::JSON), HasSubstr(R"("a\tb\n\"\\l&amp;)"
                                             "\xef\xbf\xbd\""));
}

TEST_F(ReportTest, GapsOfEveryKindAreListedAndCounted) {
  EXPECT_EQ(summarizeGaps(Input, Graph), "no gaps");
  addOneOfEach();
  Graph.Answered = {Tier::RTA};
  for (CallSite &Site : Graph.Sites)
    Site.Coarsened =
        Site.Kind == EdgeKind::Virtual || Site.Caller == id("qsort");
  Input.Unseen.push_back({UnseenCode::MissingLibrary, "libx.so"});
  EXPECT_EQ(summarizeGaps(Input, Graph),
            "5 gaps: 1 open site, 2 coarsened sites, 1 unseen function, "
            "1 unseen file");

  std::string Text;
  raw_string_ostream Out(Text);
  writeGapsAsText(Input, Graph, Out);
  EXPECT_THAT(Text, HasSubstr("--budget=unlimited\n"
                              "    x.cpp:4:3: virtual call in main\n"
                              "    callback from qsort\n\n"));
  EXPECT_THAT(Text, HasSubstr("a coarser tier gave the targets (rta)\n"));
  EXPECT_THAT(write(Format::Text),
              HasSubstr("\nandersen, with 2 sites coarsened to rta: "));
  EXPECT_THAT(
      write(Format::TSV),
      HasSubstr("\tz\tindirect\tandersen from=main open=unseen-pointer\t"));
  EXPECT_THAT(Text, HasSubstr("--models\n    x.cpp:6:3: unseen\n\n"));
  EXPECT_THAT(Text, HasSubstr("LD_LIBRARY_PATH\n    libx.so\n\n"));
  EXPECT_THAT(write(Format::TSV),
              HasSubstr("\trta vtable=_ZTV1B from=x.cpp:2:3 coarsened\t"));
}
