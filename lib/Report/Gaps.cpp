//===- Gaps.cpp - Finds and explains the gaps of a call graph -------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "pta/Report/Gaps.h"
#include "GapList.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace pta;

static constexpr StringLiteral Nouns[Gap::LastKind + 1] = {
    "open site", "coarsened site", "unseen function", "unseen file"};

static Explanation explain(OpenReason Reason) {
  StringRef Name = nameOf(Reason);
  switch (Reason) {
  case OpenReason::UnseenPointer:
    return {Name, "the pointer or receiver may come from code without facts",
            "compile that code with -fplugin=libPTA.so, or describe its "
            "functions with --models"};
  case OpenReason::LibraryClass:
    return {Name, "the receiver's class is defined in a library without facts",
            "compile the library with -fplugin=libPTA.so; the program's own "
            "overriders are listed already"};
  case OpenReason::SymbolLookup:
    return {Name, "the pointer may come from dlsym",
            "give the libraries that are loaded at run time as further inputs"};
  case OpenReason::InlineAssembly:
    return {Name, "inline assembly may make a call",
            "name the functions that it calls with --root"};
  case OpenReason::Unresolved:
    return {Name,
            "no function was found to reach this call, but one may come "
            "through a type pun that was not followed",
            "use --tier=rta, which does not depend on where pointers go"};
  case OpenReason::NotAnalyzed:
    return {Name, "the tier does not resolve calls through pointers",
            "use any tier but direct"};
  case OpenReason::Complete:
    break;
  }
  llvm_unreachable("a complete site is no gap");
}

static Explanation explain(UnseenCode::Kind Form) {
  switch (Form) {
  case UnseenCode::Object:
    return {"object-without-facts",
            "linked code has no facts, and may call any global function",
            "compile it with -fplugin=libPTA.so"};
  case UnseenCode::SharedLibrary:
    return {"library-without-facts",
            "a shared library has no facts, and may call what it imports",
            "compile it with -fplugin=libPTA.so, and do not strip it"};
  case UnseenCode::MissingLibrary:
    return {"library-not-found", "a shared library was not found",
            "give it as a further input, or add its folder to LD_LIBRARY_PATH"};
  }
  llvm_unreachable("unknown kind of unseen code");
}

static constexpr Explanation OutOfBudget = {
    "budget", "the budget ran out, so a coarser tier gave the targets",
    "raise the limits, as in --budget=steps=500M,memory=8GiB, or lift them "
    "with --budget=unlimited"};
static constexpr Explanation NoFacts = {
    "no-facts-or-model",
    "there are no facts and no model, so whatever is passed may be read, "
    "written and called",
    "compile the definition with -fplugin=libPTA.so, or describe it with "
    "--models"};

std::vector<Gap> pta::findGaps(const Listing &List) {
  const CallGraph &Graph = List.Graph;
  std::vector<Gap> Gaps;
  DenseMap<SymbolId, Position> CalledAt;
  for (SymbolId Caller : List.functions()) {
    for (const CallSite &Site : List.sitesOf(Caller)) {
      if (isOpenGap(Graph, Site))
        Gaps.push_back(
            {Gap::OpenSite, explain(Site.Open), &Site, Caller, Site.Where});
      if (Site.Coarsened)
        Gaps.push_back(
            {Gap::CoarsenedSite, OutOfBudget, &Site, Caller, Site.Where});
      for (const Target &Edge : Graph.targetsOf(Site))
        if (Site.Where.File != FileId::None && isUnseen(Graph, Edge.Callee))
          CalledAt.try_emplace(Edge.Callee, Site.Where);
    }
  }
  for (SymbolId Function : Graph.UnseenFunctions)
    Gaps.push_back({Gap::UnseenFunction, NoFacts, nullptr, Function,
                    CalledAt.lookup(Function)});
  for (const UnseenCode &Code : List.Input.Unseen)
    Gaps.push_back({.Form = Gap::UnseenFile,
                    .Why = explain(Code.Form),
                    .File = Code.Name});
  std::ranges::sort(Gaps, {}, [&](const Gap &Entry) {
    bool HasFunction = Entry.Function != SymbolId::None;
    return std::tuple(Entry.Form, Entry.Why.Reason, Entry.File,
                      HasFunction ? List.rank(Entry.Function) : 0, Entry.Site);
  });
  return Gaps;
}

std::string pta::summarizeGaps(const Program &Input, const CallGraph &Graph) {
  size_t Counts[Gap::LastKind + 1] = {};
  for (const CallSite &Site : Graph.Sites) {
    Counts[Gap::OpenSite] += isOpenGap(Graph, Site);
    Counts[Gap::CoarsenedSite] += Site.Coarsened;
  }
  Counts[Gap::UnseenFunction] = Graph.UnseenFunctions.size();
  Counts[Gap::UnseenFile] = Input.Unseen.size();

  size_t Total = 0;
  SmallVector<std::string> Parts;
  for (auto [Count, Noun] : zip_equal(Counts, Nouns)) {
    Total += Count;
    if (Count)
      Parts.push_back(counted(Count, Noun));
  }
  return Total ? counted(Total, "gap") + ": " + join(Parts, ", ") : "no gaps";
}

static void writeGap(const Listing &List, const Gap &Entry, raw_ostream &Out) {
  Out << "    ";
  if (Entry.Where.File != FileId::None)
    Out << List.position(Entry.Where) << ": ";
  if (Entry.Site)
    Out << nameOf(Entry.Site->Kind)
        << (Entry.Site->Kind == EdgeKind::Callback ? " from " : " call in ");
  if (Entry.Function == SymbolId::None) {
    Out << escaped(Entry.File) << '\n';
    return;
  }
  std::string Name = List.readableName(Entry.Function);
  Out << Name;
  // A model needs the linkage name.
  if (Entry.Form == Gap::UnseenFunction && Name != List.name(Entry.Function))
    Out << "  [" << List.name(Entry.Function) << ']';
  Out << '\n';
}

void pta::writeGapsAsText(const Program &Input, const CallGraph &Graph,
                          raw_ostream &Out) {
  Listing List(Input, Graph);
  std::vector<Gap> Gaps = findGaps(List);
  for (ArrayRef<Gap> Rest = Gaps; !Rest.empty();) {
    const Gap &First = Rest.front();
    ArrayRef<Gap> Alike = Rest.take_while(
        [&](const Gap &Entry) { return Entry.Why.Reason == First.Why.Reason; });
    Out << counted(Alike.size(), Nouns[First.Form]) << ": "
        << First.Why.Message;
    if (First.Form == Gap::CoarsenedSite)
      Out << " (" << Graph.Answered.name() << ')';
    Out << "\n  remedy: " << First.Why.Remedy << '\n';
    for (const Gap &Entry : Alike)
      writeGap(List, Entry, Out);
    Out << '\n';
    Rest = Rest.drop_front(Alike.size());
  }
  Out << summarizeGaps(Input, Graph) << '\n';
}
