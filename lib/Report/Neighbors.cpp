//===- Neighbors.cpp - Writes callers and callees -------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "AnswerParts.h"
#include "Listing.h"
#include "pta/Facts/FunctionName.h"
#include "llvm/ADT/DenseSet.h"

using namespace llvm;
using namespace pta;

namespace {

class NeighborWriter {
public:
  NeighborWriter(const GraphIndex &Index, TextStyle Style, raw_ostream &Out)
      : Index(Index), Input(Index.Input), Text(Input, Style), Out(Out) {}

  void writeCallers(const PathAnswer &Answer);
  void writeCallees(ArrayRef<SymbolId> Functions);

private:
  /// One function of the source: a symbol, or the variants of a constructor.
  using Subject = SmallVector<SymbolId, 3>;

  StringRef linkageName(SymbolId Id) const { return Input.Symbols[Id].Name; }
  const std::string &name(SymbolId Id);
  bool isLibrary(SymbolId Id) const;
  bool isReachable(const Subject &Function) const {
    return any_of(Function, [&](SymbolId Id) { return Index.isReachable(Id); });
  }
  StringRef whyNoCalls(const Subject &Function) const;
  std::vector<Subject> subjectsOf(ArrayRef<SymbolId> Functions) const;
  void writeHeading(const Subject &Function);
  std::vector<CallEdge> callsTo(const Subject &Function) const;
  std::vector<CallEdge> entriesTo(SymbolId LibraryFunction) const;
  SymbolId behindThunks(SymbolId Callee) const;
  bool writeCall(StringRef Arrow, SymbolId Other, const CallEdge &Edge);
  void writeTargets(const CallSite &Site, ArrayRef<CallEdge> Edges);
  void writeCallersOf(const Subject &Function);
  void writeCalleesOf(const Subject &Function);

  const GraphIndex &Index;
  const Program &Input;
  Styler Text;
  raw_ostream &Out;
  DenseMap<SymbolId, std::string> Names;
  std::string LastLine;
  size_t NumCalls = 0;
};

} // namespace

static auto orderOf(const Program &Input, Position Where) {
  return std::tuple(Where.File == FileId::None ? "" : Input.Files[Where.File],
                    Where.Line, Where.Column);
}

/// By position, and then by name.
static void sortCalls(const Program &Input, std::vector<CallEdge> &Edges) {
  std::ranges::sort(Edges, {}, [&](const CallEdge &Edge) {
    return std::tuple(orderOf(Input, Edge.Site->Where),
                      Input.Symbols[Edge.caller()].Name, Edge.Site,
                      !Edge.Evidence, Input.Symbols[Edge.callee()].Name);
  });
}

static std::vector<SymbolId> inSourceOrder(const Program &Input,
                                           ArrayRef<SymbolId> Functions) {
  std::vector<SymbolId> Sorted = Functions;
  std::ranges::sort(Sorted, {}, [&](SymbolId Id) {
    return std::pair(orderOf(Input, Input.Symbols[Id].Where),
                     Input.Symbols[Id].Name);
  });
  return Sorted;
}

const std::string &NeighborWriter::name(SymbolId Id) {
  std::string &Known = Names[Id];
  if (Known.empty())
    Known = Text.name(Id);
  return Known;
}

bool NeighborWriter::isLibrary(SymbolId Id) const {
  return Id != Program::External && (!Input.Symbols[Id].isDefined() ||
                                     isInStandardLibrary(linkageName(Id)));
}

std::vector<NeighborWriter::Subject>
NeighborWriter::subjectsOf(ArrayRef<SymbolId> Functions) const {
  std::vector<Subject> Subjects;
  for (SymbolId Id : inSourceOrder(Input, Functions)) {
    // The overloads of a constructor may lie between its variants.
    auto Recent = reverse(MutableArrayRef(Subjects).take_back(16));
    auto Same = find_if(Recent, [&](const Subject &Known) {
      return Input.Symbols[Known.front()].Where == Input.Symbols[Id].Where &&
             areVariants(linkageName(Known.front()), linkageName(Id));
    });
    if (Text.Style.Verbose || Same == Recent.end())
      Subjects.push_back({Id});
    else
      Same->push_back(Id);
  }
  return Subjects;
}

void NeighborWriter::writeHeading(const Subject &Function) {
  Out << name(Function.front())
      << Text.at(Input.Symbols[Function.front()].Where) << '\n';
  LastLine.clear();
}

/// Skips a line that repeats the last, as the instances of a template may.
bool NeighborWriter::writeCall(StringRef Arrow, SymbolId Other,
                               const CallEdge &Edge) {
  std::string Line = name(Other) + Text.at(Edge.Site->Where) + "  [" +
                     Text.label(Index.Graph, Edge) + "]";
  if (!Text.Style.Verbose && Line == LastLine)
    return false;
  Out << "  " << Arrow << ' ' << Line << '\n';
  LastLine = std::move(Line);
  ++NumCalls;
  return true;
}

/// Unless verbose, the callers of a thunk stand for it.
std::vector<CallEdge> NeighborWriter::callsTo(const Subject &Function) const {
  std::vector<CallEdge> Edges;
  Subject Entries = Function;
  for (size_t Next = 0; Next < Entries.size(); ++Next)
    for (const CallEdge &Edge : Index.edgesTo(Entries[Next])) {
      SymbolId Caller = Edge.caller();
      bool IsInside =
          Edge.Site->Kind == EdgeKind::Direct && Caller != Edge.callee() &&
          !Text.Style.Verbose &&
          (isThunk(linkageName(Caller)) || is_contained(Function, Caller));
      if (!IsInside)
        Edges.push_back(Edge);
      else if (!is_contained(Entries, Caller))
        Entries.push_back(Caller);
    }
  sortCalls(Input, Edges);
  return Edges;
}

/// The calls by which the user's code enters the library on the way there.
std::vector<CallEdge>
NeighborWriter::entriesTo(SymbolId LibraryFunction) const {
  std::vector<CallEdge> Entries;
  DenseSet<SymbolId> Seen = {LibraryFunction};
  SmallVector<SymbolId> Pending = {LibraryFunction};
  while (!Pending.empty())
    for (const CallEdge &Edge : Index.edgesTo(Pending.pop_back_val()))
      if (!isLibrary(Edge.caller()))
        Entries.push_back(Edge);
      else if (Seen.insert(Edge.caller()).second)
        Pending.push_back(Edge.caller());
  sortCalls(Input, Entries);
  return Entries;
}

void NeighborWriter::writeCallersOf(const Subject &Function) {
  writeHeading(Function);
  for (const Root &Entry : Index.Graph.Roots)
    if (is_contained(Function, Entry.Symbol))
      Out << "  is a root (" << kindOf(Entry) << ")\n";
  if (!isReachable(Function))
    Out << "  has no known caller that a root reaches\n";
  for (const CallEdge &Edge : callsTo(Function)) {
    if (!writeCall("<-", Edge.caller(), Edge) || !isLibrary(Edge.caller()) ||
        isLibrary(Function.front()))
      continue;
    std::vector<CallEdge> Entries = entriesTo(Edge.caller());
    writeSome(Text, Entries.size(), 5, Out, [&](size_t At) {
      return ".. from " + name(Entries[At].caller()) +
             Text.at(Entries[At].Site->Where);
    });
  }
}

void NeighborWriter::writeCallers(const PathAnswer &Answer) {
  for (const Subject &Function : subjectsOf(Answer.Goals))
    writeCallersOf(Function);
  if (!Answer.Goals.empty())
    Out << '\n';
  if (Answer.Outcome != Reachability::Reachable)
    return writeVerdict(Text, Answer, Out);
  std::vector<const CallSite *> Open = findObstacles(Index, Answer.Goals);
  Out << counted(NumCalls, "call") << ' ' << describeTier(Index.Graph)
      << (Open.empty() ? "\n" : "; there may be more because of\n");
  writeObstacles(Text, listObstacles(Text, Open), Out);
}

SymbolId NeighborWriter::behindThunks(SymbolId Callee) const {
  if (Text.Style.Verbose || !isThunk(linkageName(Callee)))
    return Callee;
  ArrayRef<CallEdge> Edges = Index.edgesFrom(Callee);
  return Edges.size() == 1 && Edges.front().Site->Kind == EdgeKind::Direct
             ? Edges.front().callee()
             : Callee;
}

StringRef NeighborWriter::whyNoCalls(const Subject &Function) const {
  const Symbol &First = Input.Symbols[Function.front()];
  if (First.Form == Symbol::IFunc)
    return "is an ifunc; ask about the functions that its resolver returns";
  if (First.isDefined())
    return "makes no calls";
  return isReachable(Function)
             ? "has no facts; by its model, it calls nothing back"
             : "has no facts, and no root reaches it";
}

void NeighborWriter::writeTargets(const CallSite &Site,
                                  ArrayRef<CallEdge> Edges) {
  ++NumCalls;
  LastLine.clear();
  Out << "  " << nameOf(Site.Kind)
      << (Site.Kind == EdgeKind::Callback ? "" : " call") << Text.at(Site.Where)
      << "  ["
      << Text.paint(Tone::Doubtful, counted(Site.NumTargets, "target") +
                                        (Site.isOpen() ? ", open" : ""))
      << "; " << Text.provenance(Index.Graph, Site) << "]\n";
  for (const CallEdge &Edge : Edges) {
    std::string Note = Edge.Evidence ? Text.evidence(*Edge.Evidence)
                                     : Text.label(Index.Graph, Edge);
    Out << "    -> " << name(behindThunks(Edge.callee()))
        << (Note.empty() ? "" : "  [" + Note + "]") << '\n';
  }
}

void NeighborWriter::writeCalleesOf(const Subject &Function) {
  writeHeading(Function);
  std::vector<const CallSite *> Sites;
  for (SymbolId Variant : Function)
    append_range(Sites, make_pointer_range(Index.sitesOf(Variant)));
  std::ranges::sort(Sites, {}, [&](const CallSite *Site) {
    return std::pair(orderOf(Input, Site->Where), Site);
  });
  if (Sites.empty())
    Out << "  " << whyNoCalls(Function) << '\n';
  for (const CallSite *Site : Sites) {
    std::vector<CallEdge> Edges = edgesOf(Index.Graph, *Site);
    sortCalls(Input, Edges);
    if (Edges.size() != 1)
      writeTargets(*Site, Edges);
    else if (SymbolId Callee = Edges.front().callee();
             Site->Kind != EdgeKind::Direct || Callee == Site->Caller ||
             !is_contained(Function, Callee))
      writeCall("->", behindThunks(Callee), Edges.front());
  }
}

void NeighborWriter::writeCallees(ArrayRef<SymbolId> Functions) {
  for (const Subject &Function : subjectsOf(Functions))
    writeCalleesOf(Function);
  Out << '\n'
      << counted(NumCalls, "call") << ' ' << describeTier(Index.Graph) << '\n';
}

void pta::writeCallersAsText(const Program &Input, const PathAnswer &Answer,
                             TextStyle Style, raw_ostream &Out) {
  GraphIndex Index(Input, *Answer.Unbounded.Graph);
  NeighborWriter(Index, Style, Out).writeCallers(Answer);
}

void pta::writeCalleesAsText(const GraphIndex &Index,
                             ArrayRef<SymbolId> Functions, TextStyle Style,
                             raw_ostream &Out) {
  NeighborWriter(Index, Style, Out).writeCallees(Functions);
}

/// Writes the key `functions`, and lets \p WriteMore add to each one.
static void writeSubjects(json::OStream &Out, const GraphIndex &Index,
                          ArrayRef<SymbolId> Functions,
                          function_ref<void(SymbolId)> WriteMore) {
  Out.attributeArray("functions", [&] {
    for (SymbolId Function : inSourceOrder(Index.Input, Functions))
      Out.object([&] {
        writeFunctionKeys(Out, Index.Input, Function);
        WriteMore(Function);
      });
  });
}

void pta::writeCallersAsJSON(const Program &Input, const PathAnswer &Answer,
                             raw_ostream &Stream) {
  GraphIndex Index(Input, *Answer.Unbounded.Graph);
  writeAnswer(Stream, "pta-callers", Index.Graph, [&](json::OStream &Out) {
    writeVerdictKeys(Out, Input, Answer);
    writeSubjects(Out, Index, Answer.Goals, [&](SymbolId Function) {
      Out.attribute("reachable", Index.isReachable(Function));
      auto Roots = std::ranges::equal_range(Index.Graph.Roots, Function, {},
                                            &Root::Symbol);
      if (!Roots.empty())
        Out.attribute("root", kindOf(Roots.front()));
      std::vector<CallEdge> Edges = Index.edgesTo(Function);
      sortCalls(Input, Edges);
      Out.attributeArray("calls", [&] {
        for (const CallEdge &Edge : Edges)
          writeEdge(Out, Input, Index.Graph, Edge);
      });
    });
    Styler Text(Input, {});
    writeObstacles(Out, Input,
                   Answer.Outcome == Reachability::Reachable
                       ? listObstacles(Text, findObstacles(Index, Answer.Goals))
                       : listObstacles(Text, Answer.Unbounded));
  });
}

void pta::writeCalleesAsJSON(const GraphIndex &Index,
                             ArrayRef<SymbolId> Functions,
                             raw_ostream &Stream) {
  const Program &Input = Index.Input;
  writeAnswer(Stream, "pta-callees", Index.Graph, [&](json::OStream &Out) {
    auto WriteKeys = [&](const CallSite &Site) {
      writeSiteKeys(Out, Input, Index.Graph, Site);
      std::vector<CallEdge> Edges = edgesOf(Index.Graph, Site);
      sortCalls(Input, Edges);
      Out.attributeArray("targets", [&] {
        for (const CallEdge &Edge : Edges)
          Out.object([&] { writeTargetKeys(Out, Input, Edge); });
      });
    };
    writeSubjects(Out, Index, Functions, [&](SymbolId Function) {
      Out.attribute("defined", Input.Symbols[Function].isDefined());
      Out.attributeArray("sites", [&] {
        for (const CallSite &Site : Index.sitesOf(Function))
          Out.object([&] { WriteKeys(Site); });
      });
    });
  });
}
