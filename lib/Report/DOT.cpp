//===- DOT.cpp - A call graph for Graphviz --------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Listing.h"
#include "llvm/Support/JSON.h"

using namespace llvm;
using namespace pta;

/// Graphviz reads backslash escapes and HTML entities in a label, and UTF-8.
/// DOT::EscapeString is for record labels, and lets `\l` through.
static void writeLabel(StringRef Text, raw_ostream &Out) {
  Out << "label=\"";
  for (char Byte : json::isUTF8(Text) ? Text.str() : json::fixUTF8(Text)) {
    if (Byte == '&')
      Out << "&amp;";
    else
      Out << (Byte == '"' || Byte == '\\' ? "\\" : "") << Byte;
  }
  Out << '"';
}

static StringRef styleOf(EdgeKind Kind) {
  switch (Kind) {
  case EdgeKind::Direct:
    return "";
  case EdgeKind::Virtual:
    return " [class=virtual, color=blue, style=dashed]";
  case EdgeKind::Indirect:
    return " [class=indirect, color=darkgreen, style=dashed]";
  case EdgeKind::Callback:
    return " [class=callback, color=purple, style=dotted]";
  }
  llvm_unreachable("unknown kind of edge");
}

static void writeEdges(const Listing &List, SymbolId Caller, raw_ostream &Out) {
  SmallVector<std::pair<uint32_t, EdgeKind>> Edges;
  for (const CallSite &Site : List.sitesOf(Caller)) {
    for (const Target &Edge : List.Graph.targetsOf(Site))
      Edges.emplace_back(List.rank(Edge.Callee), Site.Kind);
    if (Site.isOpen())
      Edges.emplace_back(List.rank(Program::External), Site.Kind);
  }
  llvm::sort(Edges);
  Edges.erase(llvm::unique(Edges), Edges.end());
  for (auto [Callee, Kind] : Edges)
    Out << "  f" << List.rank(Caller) << " -> f" << Callee << styleOf(Kind)
        << ";\n";
}

void pta::writeDOT(const Listing &List, raw_ostream &Out) {
  std::vector<bool> IsRoot(List.functions().size());
  for (const Root &Entry : List.Graph.Roots)
    IsRoot[List.rank(Entry.Symbol)] = true;

  Out << "digraph calls {\n  rankdir=LR;\n  node [shape=box];\n";
  for (auto [Rank, Function] : enumerate(List.functions())) {
    Out << "  f" << Rank << " [";
    writeLabel(List.readableName(Function), Out);
    if (IsRoot[Rank])
      Out << ", peripheries=2";
    if (Function == Program::External || isUnseen(List.Graph, Function))
      Out << ", color=red";
    else if (!List.Input.Symbols[Function].isDefined())
      Out << ", color=gray";
    Out << "];\n";
  }
  for (SymbolId Caller : List.functions())
    writeEdges(List, Caller, Out);
  Out << "}\n";
}
