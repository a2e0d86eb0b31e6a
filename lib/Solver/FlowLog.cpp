//===- FlowLog.cpp - Why an element is in a set ---------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "pta/Solver/FlowLog.h"
#include "pta/Solver/InclusionGraph.h"
#include "llvm/ADT/DenseSet.h"

using namespace llvm;
using namespace pta;

void FlowLog::because(const Step &What, NodeId Anchor) {
  Current = {uint32_t(Causes.size())};
  Causes.push_back({What, Anchor});
}

void FlowLog::noteLink(NodeId From, NodeId To) {
  noteElements(From, To, SetId::Empty);
}

void FlowLog::noteElements(NodeId From, NodeId To, SetId Elements) {
  if (raw(To) >= Latest.size())
    Latest.resize(2 * size_t(raw(To)) + 1);
  Entries.push_back({From, To, Elements, Current.Cause, Latest[To]});
  Latest[To] = Entries.size();
}

std::vector<Step> FlowLog::trace(InclusionGraph &Graph, NodeId Holder,
                                 uint32_t Element, Relation Becomes) {
  struct Fact {
    NodeId Node;
    uint32_t Element;
    const Entry *Leaves; ///< How it gets to the fact that it was found from.
    size_t Next;
  };
  SetPool &Sets = Graph.Sets;
  std::vector<Fact> Facts{{Holder, Element, nullptr, 0}};
  DenseSet<uint64_t> Seen{pairKey(Holder, Element)};
  size_t At = 0;
  for (; At != Facts.size() && Facts[At].Node != NodeId::None; ++At) {
    Fact Wanted = Facts[At];
    uint32_t Next = raw(Wanted.Node) < Latest.size() ? Latest[Wanted.Node] : 0;
    for (; Next; Next = Entries[Next - 1].Earlier) {
      const Entry &In = Entries[Next - 1];
      auto Follow = [&](uint32_t Earlier) {
        if (Seen.insert(pairKey(In.From, Earlier)).second)
          Facts.push_back({In.From, Earlier, &In, At});
      };
      bool IsEdge = In.Elements == SetId::Empty;
      if (!IsEdge && !Sets.contains(In.Elements, Wanted.Element))
        continue;
      if (In.From == NodeId::None ||
          Sets.contains(Graph.setOf(In.From), Wanted.Element))
        Follow(Wanted.Element);
      if (In.From != NodeId::None && !IsEdge)
        Sets.forEach(Graph.setOf(In.From), [&](uint32_t Earlier) {
          if (Becomes(Earlier, Wanted.Element))
            Follow(Earlier);
        });
    }
  }

  std::vector<Step> Steps;
  for (; At != Facts.size() && Facts[At].Leaves; At = Facts[At].Next) {
    const Entry &Taken = *Facts[At].Leaves;
    const Cause &Due = Causes[Taken.Cause];
    if (Due.Anchor != NodeId::None &&
        (Due.Anchor == Taken.From || Due.Anchor == Taken.To) &&
        (Steps.empty() || Steps.back() != Due.What))
      Steps.push_back(Due.What);
  }
  return Steps;
}
