//===- Verdicts.cpp - Writes verdicts as text and as JSON -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "JSONValues.h"
#include "Listing.h"
#include "VerdictWords.h"

using namespace llvm;
using namespace pta;

static constexpr size_t MaxShownObstacles = 5;

static void writeRule(const Styler &Text, StringRef PolicyPath,
                      const RuleResult &Result, raw_ostream &Out) {
  Out << Text.paint(Tone::Strong, Result.Checked->Name) << ": "
      << describeVerdict(Text, Result) << '\n';
  size_t Total = countObstacles(Result);
  std::vector<Obstacle> Shown = listObstacles(
      Text, Result, Text.Style.Verbose ? Total : MaxShownObstacles);
  for (size_t Index = 1; Index < Shown.size(); ++Index)
    Out << "  and because of " << Shown[Index].Cause << '\n';
  if (Shown.size() < Total)
    Out << "  and " << Total - Shown.size() << " more; --verbose lists them\n";

  for (auto [Index, Path] : enumerate(Result.Paths)) {
    Out << (Result.Outcome == Verdict::Violated ? "  path "
                                                : "  possible path ")
        << Index + 1 << " (" << summarizePath(Path) << ")\n";
    writePath(Text, *Result.Graph, Path, Out, 4);
  }
  if (Result.HasMorePaths)
    Out << "  there are more paths than "
        << (Result.Paths.size() == Result.Checked->MaxPaths ? "'max-paths'"
                                                            : "'max-depth'")
        << " allows\n";
  for (const std::string &Caveat : listCaveats(Text, Result))
    Out << "  " << Caveat << '\n';
  for (const RuleWarning &Warning : Result.Warnings)
    Out << "  "
        << Text.paint(Tone::Place, PolicyPath + ":" + Twine(Warning.Line))
        << ": " << Text.paint(Tone::Doubtful, "warning") << ": "
        << Text.paint(Tone::Plain, Warning.Message) << '\n';
}

void pta::writeVerdictsAsText(const Styler &Text, const PolicyResult &Result,
                              raw_ostream &Out) {
  for (const RuleResult &Each : Result.Rules) {
    writeRule(Text, Result.Checked->Path, Each, Out);
    Out << '\n';
  }
  for (const UnseenCode &Code : Text.Input.Unseen)
    Out << "not analysed: " << Text.paint(Tone::Plain, Code.Name) << '\n';
  Out << summarizeVerdicts(Result) << '\n';
}

static void writeObstacle(json::OStream &Out, const Program &Input,
                          const CallGraph &Graph, const Obstacle &Entry) {
  Out.attribute("kind", Entry.Kind);
  Out.attribute("message", jsonText(Entry.Cause));
  if (Entry.Site)
    Out.attributeObject("site",
                        [&] { writeSiteKeys(Out, Input, Graph, *Entry.Site); });
  writePosition(Out, "location", Input, Entry.Where);
}

static void writeRule(json::OStream &Out, const Program &Input,
                      const RuleResult &Result) {
  Styler Text(Input, {});
  const CallGraph &Graph = *Result.Graph;
  Out.attribute("name", jsonText(Result.Checked->Name));
  Out.attribute("line", Result.Checked->Line);
  Out.attribute("verdict", nameOf(Result.Outcome));
  Out.attribute("message", jsonText(describeVerdict(Text, Result)));
  Out.attribute("tier", Graph.Requested.name());
  if (Graph.isCoarsened())
    Out.attribute("coarsenedTo", Graph.Answered.name());
  Out.attributeArray("tiersTried", [&] {
    for (Tier Rung : Result.Tried)
      Out.value(Rung.name());
  });
  Out.attribute("starts", Result.NumStarts);
  writeFunctions(Out, "addedRoots", Input, Result.AddedRoots);
  for (bool Counts : {true, false})
    Out.attributeArray(Counts ? "paths" : "possiblePaths", [&] {
      if (Counts == (Result.Outcome == Verdict::Violated))
        for (const CallPath &Path : Result.Paths)
          writePath(Out, Input, Graph, Path);
    });
  Out.attribute("truncated", Result.HasMorePaths || Result.OmitsIndirectPaths);
  Out.attributeArray("obstacles", [&] {
    for (const Obstacle &Entry : listObstacles(Text, Result))
      Out.object([&] { writeObstacle(Out, Input, Graph, Entry); });
  });
  writeFunctions(Out, "unseenFunctions", Input, Result.UnseenFunctions);
  Out.attribute("otherOpenSites", Result.NumOtherOpenSites);
  Out.attributeArray("notes", [&] {
    for (const std::string &Caveat : listCaveats(Text, Result))
      Out.value(jsonText(Caveat));
  });
  Out.attributeArray("warnings", [&] {
    for (const RuleWarning &Warning : Result.Warnings)
      Out.object([&] {
        Out.attribute("line", Warning.Line);
        Out.attribute("message", jsonText(Warning.Message));
      });
  });
}

void pta::writeVerdictsAsJSON(const Program &Input, const PolicyResult &Result,
                              raw_ostream &Stream) {
  json::OStream Out(Stream, 2);
  Out.object([&] {
    writeFormat(Out, "pta-check");
    Out.attribute("policy", jsonText(Result.Checked->Path));
    Out.attribute("verdict", nameOf(Result.outcome()));
    Out.attributeArray("rules", [&] {
      for (const RuleResult &Each : Result.Rules)
        Out.object([&] { writeRule(Out, Input, Each); });
    });
    Out.attributeArray("unseenFiles", [&] {
      for (const UnseenCode &Code : Input.Unseen)
        Out.value(jsonText(Code.Name));
    });
  });
  Stream << '\n';
}
