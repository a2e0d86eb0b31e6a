//===- Changes.cpp - Writes the difference of two graphs ------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "pta/Report/Changes.h"
#include "JSONValues.h"
#include "Listing.h"
#include "pta/Query/Names.h"
#include "llvm/Demangle/Demangle.h"

using namespace llvm;
using namespace pta;

using NodeId = Snapshot::NodeId;

namespace {

/// Writes what one graph has and the other lacks.
class SideWriter {
public:
  SideWriter(const Snapshot &Graph, const GraphDiff::Side &Surplus, bool IsGain,
             TextStyle Style, raw_ostream &Out)
      : Graph(Graph), Surplus(Surplus), IsGain(IsGain), Style(Style), Out(Out),
        Names(Graph.Nodes.size()) {}

  void writeFunctions();
  void writeEdges();

private:
  const std::string &name(NodeId Id);
  std::string at(Snapshot::Place Where) const;
  std::string marked(NodeId Id);
  bool isFolded(NodeId Id) const {
    return !Style.Verbose && isInStandardLibrary(Graph.Nodes[Id].Name);
  }
  void writeHeading(size_t Count, StringRef Noun);
  void writeFolded(size_t Count, StringRef Where);
  /// Skips a line that repeats the last, as the variants of a destructor do.
  void writeOnce(std::string Line);

  const Snapshot &Graph;
  const GraphDiff::Side &Surplus;
  bool IsGain;
  TextStyle Style;
  raw_ostream &Out;
  Table<NodeId, std::string> Names;
  std::string LastLine;
};

} // namespace

const std::string &SideWriter::name(NodeId Id) {
  StringRef Linkage = Graph.Nodes[Id].Name;
  if (Names[Id].empty())
    Names[Id] = Style.Verbose ? demangle(Linkage) : shortName(Linkage);
  return Names[Id];
}

std::string SideWriter::at(Snapshot::Place Where) const {
  if (Where.File.empty())
    return "";
  TextBuffer Text(Where.File);
  appendLine(Text, {.Line = Where.Line, .Column = Where.Column});
  return " at " + paint(Style, Tone::Place, Text);
}

std::string SideWriter::marked(NodeId Id) {
  return paint(Style, IsGain ? Tone::Good : Tone::Bad,
               (IsGain ? "+ " : "- ") + name(Id));
}

void SideWriter::writeHeading(size_t Count, StringRef Noun) {
  Out << paint(Style, Tone::Strong,
               counted(Count, Noun) + (IsGain ? " gained:" : " lost:"))
      << '\n';
}

void SideWriter::writeFolded(size_t Count, StringRef Where) {
  if (Count)
    Out << "  " << paint(Style, Tone::Faint, ".. " + Twine(Count) + " " + Where)
        << '\n';
  Out << '\n';
}

void SideWriter::writeOnce(std::string Line) {
  if (Style.Verbose || Line != LastLine)
    Out << Line << '\n';
  LastLine = std::move(Line);
}

void SideWriter::writeFunctions() {
  if (Surplus.Functions.empty())
    return;
  writeHeading(Surplus.Functions.size(), "function");
  size_t NumFolded = 0;
  std::vector<NodeId> Shown;
  for (NodeId Id : Surplus.Functions)
    // One that has no position is an import, and the user's business.
    if (isFolded(Id) && !Graph.Nodes[Id].Where.File.empty())
      ++NumFolded;
    else
      Shown.push_back(Id);
  std::ranges::sort(Shown, {}, [&](NodeId Id) {
    return std::tuple(Graph.Nodes[Id].Where.File, Graph.Nodes[Id].Where.Line,
                      Graph.Nodes[Id].Name);
  });
  for (NodeId Id : Shown)
    writeOnce("  " + marked(Id) + at(Graph.Nodes[Id].Where));
  writeFolded(NumFolded, "in std::");
}

void SideWriter::writeEdges() {
  if (Surplus.Edges.empty())
    return;
  writeHeading(Surplus.Edges.size(), "edge");
  size_t NumFolded = 0;
  std::optional<NodeId> Caller;
  for (const Snapshot::Edge &Call : Surplus.Edges) {
    if (isFolded(Call.Caller) && isFolded(Call.Callee)) {
      ++NumFolded;
      continue;
    }
    if (std::exchange(Caller, Call.Caller) != Call.Caller)
      writeOnce("  " + paint(Style, Tone::Plain, name(Call.Caller)));
    writeOnce("    " + marked(Call.Callee) + at(Call.Where) + "  [" +
              escaped(Call.Kind) + "]");
  }
  writeFolded(NumFolded, "inside std::");
}

void pta::writeDiffAsText(const Snapshot &Old, const Snapshot &New,
                          const GraphDiff &Changes, TextStyle Style,
                          raw_ostream &Out) {
  SideWriter Gains(New, Changes.Gained, /*IsGain=*/true, Style, Out);
  SideWriter Losses(Old, Changes.Lost, /*IsGain=*/false, Style, Out);
  Gains.writeFunctions();
  Losses.writeFunctions();
  Gains.writeEdges();
  Losses.writeEdges();

  Out << escaped(Old.TierName);
  if (New.TierName != Old.TierName)
    Out << " to " << escaped(New.TierName);
  if (Changes.Gained.Edges.empty() && Changes.Lost.Edges.empty())
    Out << ": no change\n";
  else
    Out << ": functions +" << Changes.Gained.Functions.size() << " -"
        << Changes.Lost.Functions.size() << ", edges +"
        << Changes.Gained.Edges.size() << " -" << Changes.Lost.Edges.size()
        << '\n';
}

static void writeSide(json::OStream &Out, const Snapshot &Graph,
                      const GraphDiff::Side &Surplus) {
  auto WritePlace = [&](Snapshot::Place Where) {
    if (!Where.File.empty())
      Out.attribute("location", json::Object{{"file", jsonText(Where.File)},
                                             {"line", Where.Line},
                                             {"column", Where.Column}});
  };
  auto WriteKeys = [&](NodeId Id) {
    writeNameKeys(Out, Graph.Nodes[Id].Name);
    WritePlace(Graph.Nodes[Id].Where);
  };
  Out.attributeArray("functions", [&] {
    for (NodeId Id : Surplus.Functions)
      Out.object([&] { WriteKeys(Id); });
  });
  Out.attributeArray("edges", [&] {
    for (const Snapshot::Edge &Call : Surplus.Edges)
      Out.object([&] {
        Out.attributeObject("caller", [&] { WriteKeys(Call.Caller); });
        Out.attributeObject("callee", [&] { WriteKeys(Call.Callee); });
        Out.attribute("kind", Call.Kind);
        WritePlace(Call.Where);
      });
  });
}

void pta::writeDiffAsJSON(const Snapshot &Old, const Snapshot &New,
                          const GraphDiff &Changes, raw_ostream &Stream) {
  json::OStream Out(Stream, /*IndentSize=*/1);
  Out.object([&] {
    writeFormat(Out, "pta-diff");
    Out.attribute("oldTier", Old.TierName);
    Out.attribute("newTier", New.TierName);
    Out.attributeObject("gained", [&] { writeSide(Out, New, Changes.Gained); });
    Out.attributeObject("lost", [&] { writeSide(Out, Old, Changes.Lost); });
  });
  Stream << '\n';
}
