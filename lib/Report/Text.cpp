//===- Text.cpp - The calls that took an analysis, for people -------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Direct calls are only counted: the source shows them already.
//===----------------------------------------------------------------------===//

#include "Listing.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace pta;

static void writeTarget(const Listing &List, const Target &Edge,
                        raw_ostream &Out) {
  SmallVector<std::string, 2> Evidence;
  if (Edge.VTable != SymbolId::None) {
    std::string Name = List.readableName(Edge.VTable);
    StringRef Class = Name;
    Evidence.push_back(
        Class.consume_front("vtable for ") ? "class " + Class.str() : Name);
  }
  if (Edge.OriginAt.File != FileId::None)
    Evidence.push_back("from " + List.position(Edge.OriginAt));
  else if (Edge.Origin != SymbolId::None)
    Evidence.push_back("from " + List.readableName(Edge.Origin));

  Out << "    -> " << List.readableName(Edge.Callee);
  if (!Evidence.empty())
    Out << "  [" << join(Evidence, ", ") << ']';
  Out << '\n';
}

static void writeSite(const Listing &List, const CallSite &Site,
                      raw_ostream &Out) {
  Out << "  " << nameOf(Site.Kind);
  if (Site.Kind != EdgeKind::Callback)
    Out << " call";
  if (Site.Where.File != FileId::None)
    Out << " at " << List.position(Site.Where);
  if (Site.Coarsened)
    Out << " (coarsened to " << List.Graph.Answered.name() << ')';
  Out << '\n';
  for (const Target &Edge : List.targetsOf(Site))
    writeTarget(List, Edge, Out);
  if (Site.isOpen())
    Out << "    -> <external>  [open: " << nameOf(Site.Open) << "]\n";
  else if (!Site.NumTargets)
    Out << "    no targets\n";
}

static bool isShown(const CallSite &Site) {
  return Site.Kind == EdgeKind::Callback
             ? Site.NumTargets != 0
             : Site.Kind != EdgeKind::Direct || Site.isOpen();
}

static void writeSummary(const Listing &List, raw_ostream &Out) {
  auto Count = [&](EdgeKind Kind) {
    return llvm::count_if(List.Graph.Sites, [&](const CallSite &Site) {
      return Site.Kind == Kind;
    });
  };
  const CallGraph &Graph = List.Graph;
  Out << Graph.Requested.name();
  if (size_t Coarsened =
          count_if(Graph.Sites, std::mem_fn(&CallSite::Coarsened)))
    Out << ", with " << counted(Coarsened, "site") << " coarsened to "
        << Graph.Answered.name();
  Out << ": " << counted(List.numReachable(), "reachable function") << "; "
      << Count(EdgeKind::Virtual) << " virtual, " << Count(EdgeKind::Indirect)
      << " indirect and " << Count(EdgeKind::Direct)
      << " direct calls (other formats list the direct ones)\n";
}

void pta::writeText(const Listing &List, raw_ostream &Out) {
  std::vector<std::pair<std::string, uint32_t>> Callers;
  for (SymbolId Function : List.functions())
    if (llvm::any_of(List.sitesOf(Function), isShown))
      Callers.emplace_back(List.readableName(Function), List.rank(Function));
  llvm::sort(Callers);

  for (const auto &[Name, Rank] : Callers) {
    Out << Name << '\n';
    for (const CallSite &Site : List.sitesOf(List.functions()[Rank]))
      if (isShown(Site))
        writeSite(List, Site, Out);
  }
  if (!Callers.empty())
    Out << '\n';
  writeSummary(List, Out);
}
