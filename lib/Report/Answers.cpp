//===- Answers.cpp - Writes paths and dead code ---------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "pta/Report/Answers.h"
#include "AnswerParts.h"
#include "JSONValues.h"
#include "Listing.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace pta;

void pta::writeSome(const Styler &Text, size_t Count, unsigned Indent,
                    raw_ostream &Out, function_ref<std::string(size_t)> Line) {
  static constexpr size_t Few = 4;
  size_t Shown = Text.Style.Verbose || Count <= Few + 1 ? Count : Few;
  for (size_t Index : seq(Shown))
    Out.indent(Indent) << Line(Index) << '\n';
  if (Shown != Count)
    Out.indent(Indent) << Text.paint(Tone::Faint, ".. and " +
                                                      Twine(Count - Shown) +
                                                      " more (see --verbose)")
                       << '\n';
}

std::vector<Obstacle> pta::listObstacles(const Styler &Text,
                                         ArrayRef<const CallSite *> Open) {
  return listObstacles(Text, RuleResult{.OpenSites = Open});
}

void pta::writeObstacles(const Styler &Text, ArrayRef<Obstacle> Obstacles,
                         raw_ostream &Out) {
  writeSome(Text, Obstacles.size(), 2, Out,
            [&](size_t Index) { return Obstacles[Index].Cause; });
}

void pta::writeObstacles(json::OStream &Out, const Program &Input,
                         ArrayRef<Obstacle> Obstacles) {
  Out.attributeArray("obstacles", [&] {
    for (const Obstacle &Each : Obstacles)
      Out.object([&] {
        Out.attribute("kind", Each.Kind);
        if (Each.Site)
          Out.attribute("reason", nameOf(Each.Site->Open));
        Out.attribute("message", jsonText(Each.Cause));
        if (Each.Function != SymbolId::None)
          writeFunction(Out, "function", Input, Each.Function);
        writePosition(Out, "location", Input, Each.Where);
      });
  });
}

void pta::writeAnswer(raw_ostream &Stream, StringRef Format,
                      const CallGraph &Graph,
                      function_ref<void(json::OStream &)> WriteKeys) {
  json::OStream Out(Stream, /*IndentSize=*/1);
  Out.object([&] {
    writeFormat(Out, Format);
    Out.attribute("requestedTier", Graph.Requested.name());
    Out.attribute("tier", Graph.Answered.name());
    WriteKeys(Out);
  });
  Stream << '\n';
}

/// What the bounds of the question left out, a line for each.
static std::vector<std::string> listCuts(const PathAnswer &Answer) {
  const PathQuery &Bounds = Answer.Asked.Bounds;
  const PathResult &Found = Answer.Found;
  std::vector<std::string> Cuts;
  if (Found.CutByCount)
    Cuts.push_back("--max-paths=" + utostr(Bounds.MaxPaths) +
                   ", which leaves out more paths");
  if (Found.CutByDepth && Bounds.MaxDepth)
    Cuts.push_back("--max-depth=" + utostr(*Bounds.MaxDepth) +
                   ", which leaves out a longer path");
  if (Found.CutByFilter)
    Cuts.emplace_back("--edges, which leaves out a path");
  return Cuts;
}

void pta::writeVerdict(const Styler &Text, const PathAnswer &Answer,
                       raw_ostream &Out) {
  std::string Under = describeTier(*Answer.Unbounded.Graph);
  const PathResult &Found = Answer.Found;
  switch (Answer.Outcome) {
  case Reachability::Reachable:
    Out << "reachable " << Under
        << (Found.Paths.front().isExact() ? ", by an exact path\n"
                                          : ", by a conservative path\n");
    break;
  case Reachability::NotReachable:
    Out << Text.paint(Tone::Good, "not reachable") << ' ' << Under << '\n';
    break;
  case Reachability::Unknown:
    Out << Text.paint(Tone::Doubtful, "unknown") << ' ' << Under
        << " because of\n";
    if (Found.Paths.empty())
      for (const std::string &Cut : listCuts(Answer))
        Out << "  " << Cut << '\n';
    writeObstacles(Text, listObstacles(Text, Answer.Unbounded), Out);
    break;
  }
  for (const std::string &Caveat : listCaveats(Text, Answer.Unbounded))
    Out << Caveat << '\n';
}

void pta::writeVerdictKeys(json::OStream &Out, const Program &Input,
                           const PathAnswer &Answer) {
  static constexpr StringLiteral Words[] = {"reachable", "not-reachable",
                                            "unknown"};
  Out.attribute("verdict", Words[size_t(Answer.Outcome)]);
  writeFunctions(Out, "unseenFunctions", Input,
                 Answer.Unbounded.UnseenFunctions);
}

void pta::writePathsAsText(const Program &Input, const PathAnswer &Answer,
                           TextStyle Style, raw_ostream &Out) {
  Styler Text(Input, Style);
  const PathResult &Found = Answer.Found;
  for (auto [Number, Path] : enumerate(Found.Paths)) {
    Out << "path " << Number + 1 << ": "
        << Text.paint(Path.isExact() ? Tone::Good : Tone::Doubtful,
                      summarizePath(Path))
        << '\n';
    writePath(Text, *Answer.Unbounded.Graph, Path, Out);
    Out << '\n';
  }

  const PathQuestion &Asked = Answer.Asked;
  Out << Text.paint(Tone::Strong, join(Asked.To, " or ")) << " from "
      << (Asked.From.empty()
              ? "the roots"
              : Text.paint(Tone::Strong, join(Asked.From, " or ")))
      << ": ";
  writeVerdict(Text, Answer, Out);
  if (!Found.Paths.empty())
    for (const std::string &Cut : listCuts(Answer))
      Out << Text.paint(Tone::Doubtful, "truncated by " + Cut) << '\n';
  if (!Found.UnanalyzedStarts.empty())
    Out << Text.paint(Tone::Doubtful,
                      "truncated: no root reaches " +
                          Twine(Found.UnanalyzedStarts.size()) +
                          " of the starts; follow them too with --root")
        << '\n';
}

void pta::writePathsAsJSON(const Program &Input, const PathAnswer &Answer,
                           raw_ostream &Stream) {
  const CallGraph &Graph = *Answer.Unbounded.Graph;
  const PathResult &Found = Answer.Found;
  writeAnswer(Stream, "pta-paths", Graph, [&](json::OStream &Out) {
    writeVerdictKeys(Out, Input, Answer);
    writeFunctions(Out, "to", Input, Answer.Goals);
    Out.attributeArray("paths", [&] {
      for (const CallPath &Path : Found.Paths)
        writePath(Out, Input, Graph, Path);
    });
    Out.attributeArray("truncatedBy", [&] {
      for (auto [IsCut, Bound] :
           {std::pair(Found.CutByCount, "max-paths"),
            std::pair(Found.CutByDepth, "max-depth"),
            std::pair(Found.CutByFilter, "edges"),
            std::pair(!Found.UnanalyzedStarts.empty(), "unreached-starts")})
        if (IsCut)
          Out.value(Bound);
    });
    writeFunctions(Out, "addedRoots", Input, Answer.Unbounded.AddedRoots);
    writeObstacles(Out, Input,
                   listObstacles(Styler(Input, {}), Answer.Unbounded));
  });
}

static void writeSourceFunctions(const Styler &Text, StringRef Heading,
                                 ArrayRef<SourceFunction> Functions,
                                 raw_ostream &Out) {
  if (Functions.empty())
    return;
  Out << Heading << ":\n";
  for (const SourceFunction &Function : Functions)
    for (SymbolId Id : ArrayRef(Function.Symbols)
                           .take_front(Text.Style.Verbose ? ~size_t(0) : 1)) {
      std::string Place = Text.place(Text.Input.Symbols[Id].Where);
      Out << "  " << Place << (Place.empty() ? "" : ": ") << Text.name(Id)
          << (Function.IsVirtual ? "  [virtual]\n" : "\n");
    }
  Out << '\n';
}

void pta::writeDeadCodeAsText(const GraphIndex &Index, const DeadCode &Dead,
                              TextStyle Style, raw_ostream &Out) {
  Styler Text(Index.Input, Style);
  writeSourceFunctions(Text, "no root reaches", Dead.Unreachable, Out);
  writeSourceFunctions(Text, "only tests reach", Dead.OnlyInTests, Out);
  Out << counted(Dead.Unreachable.size(), "function") << " not reachable "
      << describeTier(Index.Graph);
  if (!Dead.OnlyInTests.empty())
    Out << ", and " << Dead.OnlyInTests.size() << " reachable only from tests";
  Out << '\n';
  if (Dead.Obstacles.empty())
    return;
  Out << Text.paint(Tone::Doubtful, "some may run after all")
      << ", because of\n";
  writeObstacles(Text, listObstacles(Text, Dead.Obstacles), Out);
}

void pta::writeDeadCodeAsJSON(const GraphIndex &Index, const DeadCode &Dead,
                              raw_ostream &Stream) {
  const Program &Input = Index.Input;
  writeAnswer(Stream, "pta-dead", Index.Graph, [&](json::OStream &Out) {
    auto WriteKeys = [&](const SourceFunction &Function) {
      writeFunctionKeys(Out, Input, Function.Symbols.front());
      Out.attribute("virtual", Function.IsVirtual);
      Out.attributeArray("symbols", [&] {
        for (SymbolId Id : Function.Symbols)
          Out.value(jsonText(Input.Symbols[Id].Name));
      });
    };
    auto WriteList = [&](StringRef Key, ArrayRef<SourceFunction> Functions) {
      Out.attributeArray(Key, [&] {
        for (const SourceFunction &Function : Functions)
          Out.object([&] { WriteKeys(Function); });
      });
    };
    WriteList("unreachable", Dead.Unreachable);
    WriteList("onlyInTests", Dead.OnlyInTests);
    writeObstacles(Out, Input,
                   listObstacles(Styler(Input, {}), Dead.Obstacles));
  });
}
