//===- GraphIndex.cpp - A call graph by caller and by callee --------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "pta/Query/GraphIndex.h"
#include <numeric>

using namespace llvm;
using namespace pta;

static void appendEdges(const CallGraph &Graph, const CallSite &Site,
                        std::vector<CallEdge> &Edges) {
  for (const Target &Evidence : Graph.targetsOf(Site))
    Edges.push_back({&Site, &Evidence});
  if (Site.isOpen())
    Edges.push_back({&Site, nullptr});
}

std::vector<CallEdge> pta::edgesOf(const CallGraph &Graph,
                                   const CallSite &Site) {
  std::vector<CallEdge> Edges;
  appendEdges(Graph, Site, Edges);
  return Edges;
}

GraphIndex::GraphIndex(const Program &Input, const CallGraph &Graph)
    : Input(Input), Graph(Graph), InGraph(Input.Symbols.size()) {
  Forward.Edges.reserve(Graph.Targets.size() + Graph.Sites.size());
  for (const CallSite &Site : Graph.Sites) {
    InGraph.set(raw(Site.Caller));
    appendEdges(Graph, Site, Forward.Edges);
  }
  for (const Root &Entry : Graph.Roots)
    InGraph.set(raw(Entry.Symbol));

  for (Adjacency *Each : {&Forward, &Backward})
    Each->First.resize(Input.Symbols.size() + 1);
  for (const CallEdge &Edge : Forward.Edges) {
    InGraph.set(raw(Edge.callee()));
    ++Forward.First[raw(Edge.caller()) + 1];
    ++Backward.First[raw(Edge.callee()) + 1];
  }
  for (Adjacency *Each : {&Forward, &Backward})
    std::partial_sum(Each->First.begin(), Each->First.end(),
                     Each->First.begin());
  Backward.Edges.resize(Forward.Edges.size());
  std::vector<uint32_t> Next = Backward.First;
  for (const CallEdge &Edge : Forward.Edges)
    Backward.Edges[Next[raw(Edge.callee())]++] = Edge;
}

ArrayRef<CallSite> GraphIndex::sitesOf(SymbolId Caller) const {
  auto Found =
      std::ranges::equal_range(Graph.Sites, Caller, {}, &CallSite::Caller);
  return {Found.data(), Found.size()};
}

bool GraphIndex::isUnseen(SymbolId Function) const {
  return llvm::binary_search(Graph.UnseenFunctions, Function);
}

std::vector<SymbolId> GraphIndex::roots(bool WithTests) const {
  std::vector<SymbolId> Found;
  for (const Root &Entry : Graph.Roots)
    if (WithTests || Entry.Kind != RootKind::Test)
      Found.push_back(Entry.Symbol);
  Found.erase(llvm::unique(Found), Found.end());
  return Found;
}

BitVector GraphIndex::reachableFrom(ArrayRef<SymbolId> Starts,
                                    ArrayRef<SymbolId> Avoid) const {
  BitVector Avoided(Input.Symbols.size()), Reached(Input.Symbols.size());
  for (SymbolId Function : Avoid)
    Avoided.set(raw(Function));
  std::vector<SymbolId> Pending;
  auto Reach = [&](SymbolId Function) {
    if (Reached[raw(Function)] || Avoided[raw(Function)])
      return;
    Reached.set(raw(Function));
    Pending.push_back(Function);
  };
  for_each(Starts, Reach);
  while (!Pending.empty()) {
    SymbolId Caller = Pending.back();
    Pending.pop_back();
    for (const CallEdge &Edge : edgesFrom(Caller))
      Reach(Edge.callee());
  }
  return Reached;
}
