//===- Comparison.cpp - What each tier buys -------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "pta/Report/Comparison.h"
#include "CallHistory.h"
#include "JSONValues.h"
#include "Listing.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/FormatVariadic.h"
#include <chrono>

using namespace llvm;
using namespace pta;

namespace {

enum Column { Functions, Edges, Sites, Targets, Monomorphic, Open, Coarsened };
constexpr StringLiteral Headings[] = {"functions", "edges",       "sites",
                                      "targets",   "monomorphic", "open",
                                      "coarsened"};

struct Row {
  Tier Rung;
  double Seconds;
  std::array<uint64_t, std::size(Headings)> Counts = {};

  std::string seconds() const { return formatv("{0:F3}", Seconds); }
};

class Comparison {
public:
  Comparison(const Program &Input, const ModelSet &Models,
             const ComparisonOptions &Options, raw_ostream &Out)
      : Input(Input), Models(Models), Options(Options), Out(Out) {
    for (ChosenCall Id : Options.Calls)
      Histories.emplace_back(Input, Id);
  }

  Error writeTable();
  Error writeJSON();

private:
  Error runTiers(function_ref<void(const Row &)> Write);
  void writeLine(StringRef Rung, StringRef Seconds, const auto &Cells);

  const Program &Input;
  const ModelSet &Models;
  const ComparisonOptions &Options;
  raw_ostream &Out;
  std::vector<CallHistory> Histories;
};

} // namespace

static void count(const Program &Input, const CallGraph &Graph, Row &Result) {
  auto &Counts = Result.Counts;
  Counts[Functions] = Listing(Input, Graph).numReachable();
  for (const CallSite &Site : Graph.Sites) {
    Counts[Edges] += Site.NumTargets;
    Counts[Open] += isOpenGap(Graph, Site);
    Counts[Coarsened] += Site.Coarsened;
    if (Site.Kind != EdgeKind::Virtual && Site.Kind != EdgeKind::Indirect)
      continue;
    ++Counts[Sites];
    Counts[Targets] += Site.NumTargets;
    Counts[Monomorphic] += Site.NumTargets == 1 && !Site.isOpen();
  }
}

Error Comparison::runTiers(function_ref<void(const Row &)> Write) {
  using Clock = std::chrono::steady_clock;
  AnalysisOptions Analysis = Options.Analysis;
  for (Tier Rung : Options.Tiers) {
    Out.flush();
    Analysis.Precision = Rung;
    Clock::time_point Start = Clock::now();
    Expected<CallGraph> Graph = buildCallGraph(Input, Models, Analysis);
    if (!Graph)
      return Graph.takeError();
    Row Result{Rung,
               std::chrono::duration<double>(Clock::now() - Start).count()};
    count(Input, *Graph, Result);
    for (CallHistory &History : Histories)
      History.add(*Graph);
    Write(Result);
  }
  return Error::success();
}

void Comparison::writeLine(StringRef Rung, StringRef Seconds,
                           const auto &Cells) {
  bool IsText = Options.Form == Format::Text;
  auto WriteCell = [&](StringRef Cell, size_t Width) {
    Out << (IsText ? ' ' : '\t') << right_justify(Cell, IsText ? Width : 0);
  };
  Out << left_justify(Rung, IsText ? 11 : 0);
  WriteCell(Seconds, 8);
  for (auto [Cell, Heading] : zip_equal(Cells, Headings))
    WriteCell(Twine(Cell).str(), std::max<size_t>(Heading.size(), 8));
  Out << '\n';
}

Error Comparison::writeTable() {
  bool IsText = Options.Form == Format::Text;
  // A TSV file holds one table.
  bool HasCounts = IsText || Histories.empty();
  if (HasCounts)
    writeLine("tier", "seconds", Headings);
  else
    Out << CallHistory::TSVHeader;
  if (Error Failure = runTiers([&](const Row &Result) {
        if (HasCounts)
          writeLine(Result.Rung.name(), Result.seconds(), Result.Counts);
      }))
    return Failure;
  for (const CallHistory &History : Histories)
    if (IsText)
      History.writeText(Out << '\n');
    else
      History.writeTSV(Out);
  return Error::success();
}

Error Comparison::writeJSON() {
  json::OStream JSON(Out, /*IndentSize=*/1);
  JSON.objectBegin();
  writeFormat(JSON, "pta-comparison");
  JSON.attributeBegin("tiers");
  JSON.arrayBegin();
  Error Failure = runTiers([&](const Row &Result) {
    JSON.object([&] {
      JSON.attribute("tier", Result.Rung.name());
      JSON.attributeBegin("seconds");
      JSON.rawValue(Result.seconds());
      JSON.attributeEnd();
      for (auto [Heading, Count] : zip_equal(Headings, Result.Counts))
        JSON.attribute(Heading, Count);
    });
  });
  JSON.arrayEnd();
  JSON.attributeEnd();
  JSON.attributeArray("calls", [&] {
    for (const CallHistory &History : Histories)
      History.writeJSON(JSON);
  });
  JSON.objectEnd();
  Out << '\n';
  return Failure;
}

std::vector<Tier> pta::defaultLadder() {
  return {{Tier::Direct},    {Tier::CHA},         {Tier::RTA},
          {Tier::XTA},       {Tier::Steensgaard}, {Tier::VTA},
          {Tier::Andersen},  {Tier::Call, 1},     {Tier::Call, 2},
          {Tier::Object, 1}, {Tier::Object, 2},   {Tier::Type, 1},
          {Tier::Type, 2},   {Tier::Selective}};
}

Error pta::decodeBodies(const Program &Input) {
  for (SymbolId Id : Input.Symbols.ids())
    Input.body(Id);
  return Input.takeError();
}

Error pta::writeComparison(const Program &Input, const ModelSet &Models,
                           const ComparisonOptions &Options, raw_ostream &Out) {
  assert(Options.Form != Format::DOT && "a comparison is not a graph");
  Comparison Writer(Input, Models, Options, Out);
  return Options.Form == Format::JSON ? Writer.writeJSON()
                                      : Writer.writeTable();
}
