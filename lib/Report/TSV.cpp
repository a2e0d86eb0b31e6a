//===- TSV.cpp - One row for each edge ------------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The rows come out as `LC_ALL=C sort -u` would leave them. Callers and
/// callees are ordered by rank, so only rows that share both are compared as
/// text.
//===----------------------------------------------------------------------===//

#include "Listing.h"

using namespace llvm;
using namespace pta;

namespace {

class TSVWriter {
public:
  TSVWriter(const Listing &List, raw_ostream &Out) : List(List), Out(Out) {}

  void writeRoots();
  void writeCaller(SymbolId Caller);

private:
  /// The last three fields are `Tails[Begin, End)`.
  struct Row {
    uint32_t CalleeRank;
    size_t Begin, End;
  };

  void addRow(const CallSite &Site, StringRef Justification,
              const Target &Edge);

  const Listing &List;
  raw_ostream &Out;
  std::vector<Row> Rows;
  TextBuffer Tails;
};

} // namespace

void TSVWriter::writeRoots() {
  for (const Root &Entry : List.roots()) {
    std::string Where = List.position(List.Input.Symbols[Entry.Symbol].Where);
    Out << "<root>\t" << List.name(Entry.Symbol) << "\troot\t" << kindOf(Entry)
        << '\t' << (Where.empty() ? "-" : Where) << '\n';
  }
}

void TSVWriter::addRow(const CallSite &Site, StringRef Justification,
                       const Target &Edge) {
  size_t Begin = Tails.size();
  Tails += nameOf(Site.Kind);
  Tails += '\t';
  Tails += Justification;
  appendEvidence(Tails, Site, Edge, List);
  Tails += '\t';
  if (Site.Where.File == FileId::None)
    Tails += '-';
  List.appendPosition(Tails, Site.Where);
  Tails += '\n';
  Rows.push_back({List.rank(Edge.Callee), Begin, Tails.size()});
}

void TSVWriter::writeCaller(SymbolId Caller) {
  Rows.clear();
  Tails.clear();
  for (const CallSite &Site : List.sitesOf(Caller)) {
    std::string Justification = justificationOf(List.Input, List.Graph, Site);
    for (const Target &Edge : List.Graph.targetsOf(Site))
      addRow(Site, Justification, Edge);
    if (Site.isOpen())
      addRow(Site, Justification, {.Callee = Program::External});
  }
  auto Key = [&](const Row &Entry) {
    return std::pair(
        Entry.CalleeRank,
        std::string_view(Tails.data() + Entry.Begin, Entry.End - Entry.Begin));
  };
  std::ranges::sort(Rows, {}, Key);
  Rows.erase(std::ranges::unique(Rows, {}, Key).begin(), Rows.end());
  for (const Row &Entry : Rows)
    Out << List.name(Caller) << '\t'
        << List.name(List.functions()[Entry.CalleeRank]) << '\t'
        << StringRef(Key(Entry).second);
}

void pta::writeTSV(const Listing &List, raw_ostream &Out) {
  Out << "caller\tcallee\tkind\tprovenance\tlocation\n";
  TSVWriter Writer(List, Out);
  ArrayRef<SymbolId> Before = List.functions().take_while(
      [&](SymbolId Caller) { return List.name(Caller) < "<root>"; });
  for (SymbolId Caller : Before)
    Writer.writeCaller(Caller);
  Writer.writeRoots();
  for (SymbolId Caller : List.functions().drop_front(Before.size()))
    Writer.writeCaller(Caller);
}
