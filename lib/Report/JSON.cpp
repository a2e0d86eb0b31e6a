//===- JSON.cpp - Call graphs and gaps for programs -----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "GapList.h"
#include "JSONValues.h"
#include "pta/Report/Gaps.h"
#include "llvm/Demangle/Demangle.h"

using namespace llvm;
using namespace pta;

static constexpr int Version = 1;
static constexpr StringLiteral GapKinds[Gap::LastKind + 1] = {
    "open-site", "coarsened-site", "unseen-function", "unseen-file"};

json::Value pta::jsonText(StringRef Text) {
  if (json::isUTF8(Text))
    return Text;
  return json::fixUTF8(Text);
}

void pta::writeFormat(json::OStream &Out, StringRef Name) {
  Out.attribute("format", Name);
  Out.attribute("version", Version);
}

void pta::writePosition(json::OStream &Out, StringRef Key, const Program &Input,
                        Position Where) {
  if (Where.File == FileId::None)
    return;
  Out.attributeObject(Key, [&] {
    Out.attribute("file", jsonText(Input.Files[Where.File]));
    Out.attribute("line", Where.Line);
    Out.attribute("column", Where.Column);
  });
}

namespace {

class JSONWriter {
public:
  JSONWriter(const Listing &List, raw_ostream &Out);

  void writeDocument(bool WithGraph);

private:
  void text(StringRef Key, StringRef Value);
  void symbol(StringRef Key, SymbolId Id);
  void position(StringRef Key, Position Where);
  /// Writes an array with an object for each item.
  template <typename Range, typename Item>
  void objects(StringRef Key, const Range &Items,
               void (JSONWriter::*Write)(const Item &));

  StringRef statusOf(SymbolId Function) const;
  uint32_t idOf(const CallSite &Site) const;
  void writeFunction(const SymbolId &Function);
  void writeRoot(const Root &Entry);
  void writeSite(const CallSite &Site);
  void writeTarget(const Target &Edge);
  void writeGap(const Gap &Entry);

  const Listing &List;
  json::OStream Out;
  /// By rank of the caller.
  std::vector<uint32_t> FirstSiteIds;
  std::vector<std::reference_wrapper<const CallSite>> Sites;
};

} // namespace

JSONWriter::JSONWriter(const Listing &List, raw_ostream &Out)
    : List(List), Out(Out, /*IndentSize=*/1) {
  for (SymbolId Caller : List.functions()) {
    FirstSiteIds.push_back(Sites.size());
    llvm::append_range(Sites, List.sitesOf(Caller));
  }
}

void JSONWriter::text(StringRef Key, StringRef Value) {
  Out.attribute(Key, jsonText(Value));
}

void JSONWriter::symbol(StringRef Key, SymbolId Id) {
  if (Id != SymbolId::None)
    text(Key, List.Input.Symbols[Id].Name);
}

void JSONWriter::position(StringRef Key, Position Where) {
  writePosition(Out, Key, List.Input, Where);
}

template <typename Range, typename Item>
void JSONWriter::objects(StringRef Key, const Range &Items,
                         void (JSONWriter::*Write)(const Item &)) {
  Out.attributeArray(Key, [&] {
    for (const Item &Each : Items)
      Out.object([&] { (this->*Write)(Each); });
  });
}

StringRef JSONWriter::statusOf(SymbolId Function) const {
  if (Function == Program::External)
    return "external";
  if (isUnseen(List.Graph, Function))
    return "unseen";
  return List.Input.Symbols[Function].isDefined() ? "defined" : "model";
}

uint32_t JSONWriter::idOf(const CallSite &Site) const {
  return FirstSiteIds[List.rank(Site.Caller)] +
         (&Site - List.sitesOf(Site.Caller).data());
}

void JSONWriter::writeFunction(const SymbolId &Function) {
  const Symbol &Described = List.Input.Symbols[Function];
  Out.attribute("id", List.rank(Function));
  text("name", Described.Name);
  text("demangled", demangle(Described.Name));
  text("status", statusOf(Function));
  position("location", Described.Where);
}

void JSONWriter::writeRoot(const Root &Entry) {
  Out.attribute("function", List.rank(Entry.Symbol));
  text("kind", kindOf(Entry));
}

void JSONWriter::writeSite(const CallSite &Site) {
  Out.attribute("id", idOf(Site));
  Out.attribute("caller", List.rank(Site.Caller));
  text("kind", nameOf(Site.Kind));
  text("provenance", justificationOf(List.Input, List.Graph, Site));
  position("location", Site.Where);
  Out.attribute("coarsened", Site.Coarsened);
  Out.attribute("open", Site.isOpen());
  SmallVector<Target> Targets = List.targetsOf(Site);
  if (Site.isOpen()) {
    text("reason", nameOf(Site.Open));
    Targets.push_back({.Callee = Program::External});
  }
  objects("targets", Targets, &JSONWriter::writeTarget);
}

void JSONWriter::writeTarget(const Target &Edge) {
  Out.attribute("function", List.rank(Edge.Callee));
  symbol("vtable", Edge.VTable);
  symbol("origin", Edge.Origin);
  position("originLocation", Edge.OriginAt);
}

void JSONWriter::writeGap(const Gap &Entry) {
  text("kind", GapKinds[Entry.Form]);
  text("reason", Entry.Why.Reason);
  if (Entry.Function == SymbolId::None)
    text("name", Entry.File);
  symbol("name", Entry.Function);
  if (Entry.Site)
    Out.attribute("site", idOf(*Entry.Site));
  position("location", Entry.Where);
  text("message", Entry.Why.Message);
  text("remedy", Entry.Why.Remedy);
}

void JSONWriter::writeDocument(bool WithGraph) {
  Out.object([&] {
    writeFormat(Out, WithGraph ? "pta-graph" : "pta-gaps");
    text("requestedTier", List.Graph.Requested.name());
    text("tier", List.Graph.Answered.name());
    Out.attribute("library", List.Input.IsLibrary);
    if (WithGraph) {
      objects("functions", List.functions(), &JSONWriter::writeFunction);
      objects("roots", List.roots(), &JSONWriter::writeRoot);
      objects("sites", Sites, &JSONWriter::writeSite);
    }
    objects("gaps", findGaps(List), &JSONWriter::writeGap);
  });
}

void pta::writeJSON(const Listing &List, raw_ostream &Out) {
  JSONWriter(List, Out).writeDocument(/*WithGraph=*/true);
  Out << '\n';
}

void pta::writeGapsAsJSON(const Program &Input, const CallGraph &Graph,
                          raw_ostream &Out) {
  Listing List(Input, Graph);
  JSONWriter(List, Out).writeDocument(/*WithGraph=*/false);
  Out << '\n';
}
