//===- SARIF.cpp - Writes verdicts as SARIF 2.1.0 -------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// A violation gives a result of kind `fail` for each forbidden call, with a
/// code flow for each path to it. An unknown verdict gives one of kind `open`.
/// A rule that holds gives none, so that nothing lists it as a finding; every
/// verdict is among the properties of its rule.
//===----------------------------------------------------------------------===//

#include "JSONValues.h"
#include "VerdictWords.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace pta;

static constexpr StringLiteral Schema =
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/"
    "sarif-schema-2.1.0.json";
static constexpr StringLiteral RootName = "SRCROOT";
static constexpr size_t MaxRelatedLocations = 100;

namespace {

class SARIFWriter {
public:
  SARIFWriter(const Program &Input, const PolicyResult &Result,
              const SARIFOptions &Options, raw_ostream &Stream)
      : Input(Input), Result(Result), Options(Options), Text(Input, {}),
        Out(Stream, 2) {}

  void write();

private:
  void message(StringRef Key, const Twine &Words);
  void physicalLocation(StringRef File, uint32_t Line, uint32_t Column = 0);
  /// The keys of a location. Where the position is unknown, \p PolicyLine
  /// stands in for it, if it is not 0.
  void location(SymbolId Function, Position Where, unsigned PolicyLine = 0);
  void codeFlows(const CallGraph &Graph, ArrayRef<const CallPath *> Paths);
  void beginResult(const RuleResult &Rule, StringRef Kind, StringRef Level,
                   const Twine &Identity);
  void writeViolations(const RuleResult &Rule);
  void writeUnknown(const RuleResult &Rule);
  void writeRule(const RuleResult &Rule);
  void writeInvocation();
  void writeRun();

  const Program &Input;
  const PolicyResult &Result;
  const SARIFOptions &Options;
  Styler Text;
  json::OStream Out;
};

} // namespace

/// Percent-encodes all but the unreserved characters of RFC 3986, and `/`.
static std::string encodePath(StringRef Path) {
  std::string Encoded;
  for (char Byte : Path)
    if (isAlnum(Byte) || StringRef("-._~/").contains(Byte))
      Encoded += Byte;
    else
      Encoded += "%" + toHex(StringRef(&Byte, 1));
  return Encoded;
}

/// In a message, braces mark a placeholder and `[a](b)` a link, so that
/// `operator[](int)` needs care.
void SARIFWriter::message(StringRef Key, const Twine &Words) {
  std::string Plain = Words.str(), Escaped;
  bool LooksLikeLink = StringRef(Plain).contains("](");
  for (char Character : Plain) {
    if (Character == '{' || Character == '}')
      Escaped += Character;
    else if (LooksLikeLink && (Character == '[' || Character == ']'))
      Escaped += '\\';
    Escaped += Character;
  }
  Out.attributeObject(Key, [&] { Out.attribute("text", jsonText(Escaped)); });
}

void SARIFWriter::physicalLocation(StringRef File, uint32_t Line,
                                   uint32_t Column) {
  SmallString<128> Clean(File);
  sys::path::remove_dots(Clean, /*remove_dot_dot=*/true);
  StringRef Path = Clean;
  Path.consume_front(Options.SourceRoot.rtrim('/').str() + "/");
  bool IsAbsolute = Path.starts_with("/");
  Out.attributeObject("physicalLocation", [&] {
    Out.attributeObject("artifactLocation", [&] {
      Out.attribute("uri", (IsAbsolute ? "file://" : "") + encodePath(Path));
      if (!IsAbsolute)
        Out.attribute("uriBaseId", RootName);
    });
    if (Line)
      Out.attributeObject("region", [&] {
        Out.attribute("startLine", Line);
        if (Column)
          Out.attribute("startColumn", Column);
      });
  });
}

void SARIFWriter::location(SymbolId Function, Position Where,
                           unsigned PolicyLine) {
  if (Where.File != FileId::None)
    physicalLocation(Input.Files[Where.File], Where.Line, Where.Column);
  else if (PolicyLine)
    physicalLocation(Result.Checked->Path, PolicyLine);
  if (Function == SymbolId::None)
    return;
  Out.attributeArray("logicalLocations", [&] {
    Out.object([&] {
      Out.attribute("fullyQualifiedName",
                    jsonText(Text.name(Function, Tone::Plain)));
      Out.attribute("decoratedName", jsonText(Input.Symbols[Function].Name));
      if (Input.Symbols[Function].Form == Symbol::Function)
        Out.attribute("kind", "function");
    });
  });
}

void SARIFWriter::codeFlows(const CallGraph &Graph,
                            ArrayRef<const CallPath *> Paths) {
  auto Step = [&](size_t Depth, SymbolId In, Position Where,
                  const Twine &Words) {
    Out.object([&] {
      Out.attributeObject("location", [&] {
        location(In, Where);
        message("message", Words);
      });
      Out.attribute("nestingLevel", Depth);
    });
  };
  auto Steps = [&](const CallPath &Path) {
    Step(0, Path.Start, Input.Symbols[Path.Start].Where,
         "starts at " + Text.name(Path.Start));
    for (auto [Depth, Edge] : enumerate(Path.Edges))
      Step(Depth, Edge.caller(), Edge.Site->Where,
           "calls " + Text.name(Edge.callee()) + " (" +
               Text.label(Graph, Edge) + ")");
  };
  if (Paths.empty())
    return;
  Out.attributeArray("codeFlows", [&] {
    for (const CallPath *Path : Paths)
      Out.object([&] {
        message("message", summarizePath(*Path));
        Out.attributeArray("threadFlows", [&] {
          Out.object(
              [&] { Out.attributeArray("locations", [&] { Steps(*Path); }); });
        });
        Out.attributeObject("properties",
                            [&] { Out.attribute("exact", Path->isExact()); });
      });
  });
}

/// \p Identity has no positions, so a result is the same when lines move.
void SARIFWriter::beginResult(const RuleResult &Rule, StringRef Kind,
                              StringRef Level, const Twine &Identity) {
  Out.attribute("ruleId", jsonText(Rule.Checked->Name));
  Out.attribute("ruleIndex", &Rule - Result.Rules.data());
  Out.attribute("kind", Kind);
  Out.attribute("level", Level);
  Out.attributeObject("partialFingerprints", [&] {
    Out.attribute("functions/v1", utohexstr(xxh3_64bits(Identity.str())));
  });
}

void SARIFWriter::writeViolations(const RuleResult &Rule) {
  // By the last caller that has a position, and the forbidden function.
  MapVector<std::pair<SymbolId, SymbolId>, SmallVector<const CallPath *>> Calls;
  auto LastPlace = [&](const CallPath &Path) {
    for (const CallEdge &Edge : reverse(Path.Edges))
      if (Edge.Site->Where.File != FileId::None)
        return std::pair(Edge.caller(), Edge.Site->Where);
    return std::pair(Path.Start, Input.Symbols[Path.Start].Where);
  };
  for (const CallPath &Path : Rule.Paths)
    Calls[{LastPlace(Path).first, Path.goal()}].push_back(&Path);

  for (const auto &Entry : Calls)
    Out.object([&] {
      const CallPath &Best = *Entry.second.front();
      std::pair Last = LastPlace(Best);
      beginResult(Rule, "fail", "error",
                  Input.Symbols[Last.first].Name + " " +
                      Input.Symbols[Best.goal()].Name);
      message("message", Text.name(Best.goal()) + " is reachable from " +
                             Text.name(Best.Start) + " " +
                             describeTier(*Rule.Graph) + " (" +
                             summarizePath(Best) + ")");
      Out.attributeArray("locations", [&] {
        Out.object(
            [&] { location(Last.first, Last.second, Rule.Checked->Line); });
      });
      codeFlows(*Rule.Graph, Entry.second);
    });
}

void SARIFWriter::writeUnknown(const RuleResult &Rule) {
  std::vector<Obstacle> Obstacles =
      listObstacles(Text, Rule, MaxRelatedLocations);
  const Obstacle &First = Obstacles.front();
  beginResult(Rule, "open", "none", "unknown");
  size_t Others = countObstacles(Rule) - 1;
  message("message", describeVerdict(Text, Rule) +
                         (Others ? ", and " + utostr(Others) + " more" : ""));
  Out.attributeArray("locations", [&] {
    Out.object(
        [&] { location(First.Function, First.Where, Rule.Checked->Line); });
  });
  Out.attributeArray("relatedLocations", [&] {
    for (size_t Index : seq(Obstacles.size()))
      Out.object([&] {
        const Obstacle &Entry = Obstacles[Index];
        Out.attribute("id", Index);
        location(Entry.Function, Entry.Where, Rule.Checked->Line);
        message("message", Entry.Cause);
      });
  });
  codeFlows(*Rule.Graph,
            SmallVector<const CallPath *>(make_pointer_range(Rule.Paths)));
}

void SARIFWriter::writeRule(const RuleResult &Rule) {
  auto Join = [&](ArrayRef<RuleName> Names) {
    return Text.paint(
        Tone::Plain,
        join(map_range(Names, std::mem_fn(&RuleName::Text)), ", "));
  };
  const pta::Rule &Source = *Rule.Checked;
  Out.attribute("id", jsonText(Source.Name));
  message("shortDescription",
          "No call path leads from " +
              (Source.From.empty() ? "the roots" : Join(Source.From)) + " to " +
              Join(Source.Forbid) +
              (Source.ExceptThrough.empty() ? "" : ", except through ") +
              Join(Source.ExceptThrough));
  Out.attributeObject("properties", [&] {
    Out.attribute("verdict", nameOf(Rule.Outcome));
    Out.attribute("message", jsonText(describeVerdict(Text, Rule)));
    Out.attribute("tier", Rule.Graph->Requested.name());
    Out.attribute("truncated", Rule.HasMorePaths || Rule.OmitsIndirectPaths);
    writeFunctions(Out, "addedRoots", Input, Rule.AddedRoots);
    writeFunctions(Out, "unseenFunctions", Input, Rule.UnseenFunctions);
  });
}

void SARIFWriter::writeInvocation() {
  Out.attribute("executionSuccessful", true);
  Out.attributeArray("toolConfigurationNotifications", [&] {
    for (const RuleResult &Rule : Result.Rules)
      for (const RuleWarning &Warning : Rule.Warnings)
        Out.object([&] {
          Out.attribute("level", "warning");
          message("message", Text.paint(Tone::Plain, Warning.Message));
          Out.attributeObject("associatedRule", [&] {
            Out.attribute("id", jsonText(Rule.Checked->Name));
          });
          Out.attributeArray("locations", [&] {
            Out.object([&] { location(SymbolId::None, {}, Warning.Line); });
          });
        });
  });
  Out.attributeArray("toolExecutionNotifications", [&] {
    for (const UnseenCode &Code : Input.Unseen)
      Out.object([&] {
        Out.attribute("level", "note");
        message("message",
                "not analysed: " + Text.paint(Tone::Plain, Code.Name));
      });
  });
}

void SARIFWriter::writeRun() {
  Out.attributeObject("tool", [&] {
    Out.attributeObject("driver", [&] {
      Out.attribute("name", "pta");
      Out.attribute("version", Options.ToolVersion);
      Out.attributeArray("rules", [&] {
        for (const RuleResult &Rule : Result.Rules)
          Out.object([&] { writeRule(Rule); });
      });
    });
  });
  Out.attributeArray("invocations",
                     [&] { Out.object([&] { writeInvocation(); }); });
  Out.attributeObject("originalUriBaseIds", [&] {
    Out.attributeObject(RootName, [&] {
      Out.attribute("uri", "file://" +
                               encodePath(Options.SourceRoot.rtrim('/')) + "/");
    });
  });
  // Clang counts bytes, which SARIF cannot say. They agree on lines of ASCII.
  Out.attribute("columnKind", "unicodeCodePoints");
  Out.attributeArray("results", [&] {
    for (const RuleResult &Rule : Result.Rules)
      if (Rule.Outcome == Verdict::Violated)
        writeViolations(Rule);
      else if (Rule.Outcome == Verdict::Unknown)
        Out.object([&] { writeUnknown(Rule); });
  });
}

void SARIFWriter::write() {
  Out.object([&] {
    Out.attribute("$schema", Schema);
    Out.attribute("version", "2.1.0");
    Out.attributeArray("runs", [&] { Out.object([&] { writeRun(); }); });
  });
}

void pta::writeVerdictsAsSARIF(const Program &Input, const PolicyResult &Result,
                               const SARIFOptions &Options, raw_ostream &Out) {
  SARIFWriter(Input, Result, Options, Out).write();
  Out << '\n';
}
