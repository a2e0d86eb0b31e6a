//===- HTMLData.cpp - The graph as the web page holds it ------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Two inert script elements hold the graph, in a form that a browser reads
/// fast.
///
/// `strings` has every piece of text, one to a line, escaped as in TSV. Only
/// `</` and `<!` can change how a script element ends (HTML, "Restrictions for
/// contents of script elements"), so they get a backslash after the `<`.
///
/// `tables` is JSON with nothing but numbers. Each table is one flat array,
/// whose columns Page/Model.js names. Text is a line of `strings`, and -1 is
/// none. Sites with the same targets share one list of them.
//===----------------------------------------------------------------------===//

#include "GapList.h"
#include "HTML.h"
#include "pta/Report/ClassHierarchy.h"
#include "pta/Report/Gaps.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/JSON.h"
#include <charconv>

using namespace llvm;
using namespace pta;

namespace {

constexpr int32_t Absent = -1;

using Cells = std::vector<int32_t>;

class DataWriter {
public:
  DataWriter(const Listing &List, raw_ostream &Out)
      : List(List), Out(Out), FileLines(List.Input.Files.size(), Absent),
        NameLines(List.Input.Symbols.size(), Absent) {}

  void run();

private:
  /// Each of these gives the number of a line, and writes it if it is new.
  int32_t line(StringRef Escaped);
  int32_t word(StringRef Text);
  int32_t readableName(SymbolId Id);
  int32_t file(FileId Id);

  void addRow(Cells &To, std::initializer_list<int32_t> Row, Position Where);
  int32_t rank(SymbolId Function) const { return List.rank(Function); }
  int32_t listOf(const CallSite &Site);
  void addFunctions();
  void addSites();
  void addGaps();
  void addClasses();
  void writeTable(StringRef Name, const Cells &Rows);

  const Listing &List;
  raw_ostream &Out;
  int32_t NumLines = 0;
  StringMap<int32_t> Words;
  Table<FileId, int32_t> FileLines;
  Table<SymbolId, int32_t> NameLines;
  DenseMap<ArrayRef<int32_t>, int32_t> ListIds;
  DenseMap<const CallSite *, int32_t> GapSiteIds;
  BumpPtrAllocator Storage;
  Cells Scratch;
  Cells Summary, Notes, Functions, Roots, Sites, ListEnds, Targets, Gaps,
      Classes, Bases, Methods;
};

} // namespace

int32_t DataWriter::line(StringRef Escaped) {
  if (!json::isUTF8(Escaped))
    return line(json::fixUTF8(Escaped));
  size_t Written = 0;
  for (size_t At = 0; (At = Escaped.find('<', At) + 1) && At < Escaped.size();)
    if (Escaped[At] == '/' || Escaped[At] == '!')
      Out << Escaped.slice(std::exchange(Written, At), At) << '\\';
  Out << Escaped.substr(Written) << '\n';
  return NumLines++;
}

int32_t DataWriter::word(StringRef Text) {
  auto [Entry, New] = Words.try_emplace(Text);
  if (New)
    Entry->second = line(escaped(Text));
  return Entry->second;
}

int32_t DataWriter::readableName(SymbolId Id) {
  if (Id == SymbolId::None)
    return Absent;
  if (NameLines[Id] == Absent)
    NameLines[Id] = line(List.readableName(Id));
  return NameLines[Id];
}

int32_t DataWriter::file(FileId Id) {
  if (Id == FileId::None)
    return Absent;
  if (FileLines[Id] == Absent)
    FileLines[Id] = word(List.Input.Files[Id]);
  return FileLines[Id];
}

void DataWriter::addRow(Cells &To, std::initializer_list<int32_t> Row,
                        Position Where) {
  To.insert(To.end(), Row);
  To.insert(To.end(),
            {file(Where.File), int32_t(Where.Line), int32_t(Where.Column)});
}

void DataWriter::addFunctions() {
  for (SymbolId Id : List.functions()) {
    const Symbol &Function = List.Input.Symbols[Id];
    StringRef Status = Id == Program::External    ? "external"
                       : isUnseen(List.Graph, Id) ? "unseen"
                       : Function.isDefined()     ? "defined"
                                                  : "model";
    addRow(Functions, {readableName(Id), line(List.name(Id)), word(Status)},
           Function.Where);
  }
  for (const Root &Entry : List.roots())
    Roots.insert(Roots.end(), {rank(Entry.Symbol), word(kindOf(Entry))});
}

int32_t DataWriter::listOf(const CallSite &Site) {
  Scratch.clear();
  for (const Target &Edge : List.targetsOf(Site))
    addRow(Scratch,
           {rank(Edge.Callee), readableName(Edge.VTable),
            readableName(Edge.Origin)},
           Edge.OriginAt);
  if (Site.isOpen())
    addRow(Scratch, {rank(Program::External), Absent, Absent}, {});
  if (auto Known = ListIds.find(Scratch); Known != ListIds.end())
    return Known->second;
  int32_t Id = ListEnds.size();
  ListIds[ArrayRef(Scratch).copy(Storage)] = Id;
  append_range(Targets, Scratch);
  ListEnds.push_back(Targets.size());
  return Id;
}

void DataWriter::addSites() {
  int32_t NumSites = 0;
  for (SymbolId Caller : List.functions())
    for (const CallSite &Site : List.sitesOf(Caller)) {
      if (Site.isOpen() || Site.Coarsened)
        GapSiteIds[&Site] = NumSites;
      ++NumSites;
      addRow(Sites,
             {rank(Caller), word(nameOf(Site.Kind)),
              word(justificationOf(List.Input, List.Graph, Site)),
              listOf(Site)},
             Site.Where);
    }
}

void DataWriter::addGaps() {
  for (const Gap &Entry : findGaps(List)) {
    bool IsFile = Entry.Function == SymbolId::None;
    addRow(Gaps,
           {Entry.Form, word(Entry.Why.Reason), word(Entry.Why.Message),
            word(Entry.Why.Remedy),
            Entry.Site ? GapSiteIds.at(Entry.Site) : Absent,
            IsFile ? Absent : rank(Entry.Function),
            IsFile ? word(Entry.File) : Absent},
           Entry.Where);
  }
}

/// The page tells whether a method is reachable by the line of its name.
void DataWriter::addClasses() {
  std::vector<NamedClass> Found = findClasses(List.Input);
  if (Error Damaged = List.Input.takeError())
    Notes.push_back(word("the class hierarchy is incomplete: " +
                         toString(std::move(Damaged))));
  for (auto [Index, Each] : enumerate(Found)) {
    int32_t Id = Index;
    Classes.insert(Classes.end(),
                   {line(escaped(Each.Name)), Each.Abstract, Each.Final});
    for (NamedClass::Base Base : Each.Bases)
      Bases.insert(Bases.end(), {Id, int32_t(Base.Index), Base.Virtual});
    for (SymbolId Method : Each.Methods)
      Methods.insert(Methods.end(), {Id, readableName(Method)});
  }
}

/// A json::Value for each of millions of numbers would take several times as
/// long.
void DataWriter::writeTable(StringRef Name, const Cells &Rows) {
  Out << '"' << Name << "\":[";
  for (auto [Index, Cell] : enumerate(Rows)) {
    char Text[16] = {','};
    char *Begin = Text + !Index;
    Out.write(Begin, std::to_chars(Text + 1, std::end(Text), Cell).ptr - Begin);
  }
  Out << ']';
}

void DataWriter::run() {
  Out << R"(<script type="text/plain" id="strings">)";
  Summary = {word(List.Graph.Requested.name()),
             word(List.Graph.Answered.name()),
             word(summarizeGaps(List.Input, List.Graph))};
  for (const std::string &Note : List.Input.Notes)
    Notes.push_back(word(Note));
  addFunctions();
  addSites();
  addGaps();
  addClasses();

  Out << "</script>\n"
      << R"(<script type="application/json" id="tables">)";
  StringRef Separator = "{";
  for (auto [Name, Rows] : {std::pair<StringRef, Cells *>{"summary", &Summary},
                            {"notes", &Notes},
                            {"functions", &Functions},
                            {"roots", &Roots},
                            {"sites", &Sites},
                            {"listEnds", &ListEnds},
                            {"targets", &Targets},
                            {"gaps", &Gaps},
                            {"classes", &Classes},
                            {"bases", &Bases},
                            {"methods", &Methods}}) {
    Out << std::exchange(Separator, ",\n");
    writeTable(Name, *Rows);
  }
  Out << "}</script>";
}

void pta::writePageData(const Listing &List, raw_ostream &Out) {
  DataWriter(List, Out).run();
}
