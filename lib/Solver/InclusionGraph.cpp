//===- InclusionGraph.cpp - Least sets under inclusion --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "pta/Solver/InclusionGraph.h"

using namespace llvm;
using namespace pta;

NodeId InclusionGraph::addNodes(uint32_t Count) {
  auto First = NodeId(Nodes.size());
  Sets.Work += Count;
  while (Count--)
    Nodes.push_back(
        {.Leader = NodeId(Nodes.size()), .Rank = uint32_t(Nodes.size())});
  return First;
}

NodeId InclusionGraph::find(NodeId Id) {
  while (Nodes[Id].Leader != Id)
    Id = Nodes[Id].Leader = Nodes[Nodes[Id].Leader].Leader;
  return Id;
}

void InclusionGraph::pass(NodeId From, NodeId To, SetId Elements) {
  if (To == NodeId::None || Elements == SetId::Empty)
    return;
  if (Log)
    Log->noteElements(From, To, Elements);
  send(To, Elements);
}

void InclusionGraph::send(NodeId To, SetId Elements) {
  if (Elements == SetId::Empty)
    return;
  To = find(To);
  Node &Target = Nodes[To];
  if (Target.Set == Elements)
    return;
  if (!Target.FirstPending) {
    if (Target.Rank > WaveFront)
      ThisWave.push(pairKey(Target.Rank, To));
    else
      NextWave.push_back(To);
  } else if (Pendings[Target.FirstPending].Set == Elements) {
    return;
  }
  Link Cell = FreePending;
  if (Cell) {
    FreePending = Pendings[Cell].Next;
  } else {
    Cell = Pendings.size();
    Pendings.emplace_back();
  }
  Pendings[Cell] = {Elements, Target.FirstPending};
  Target.FirstPending = Cell;
}

void InclusionGraph::link(NodeId From, NodeId To) {
  if (From == NodeId::None || To == NodeId::None)
    return;
  if (Log)
    Log->noteLink(From, To);
  From = find(From);
  To = find(To);
  Node &Source = Nodes[From];
  if (From == To || (Source.FirstEdge && Edges[Source.FirstEdge].To == To))
    return;
  ++Sets.Work;
  Edges.push_back({To, Source.FirstEdge});
  Source.FirstEdge = Edges.size() - 1;
  send(To, Source.Set);
}

void InclusionGraph::markChanged(NodeId Id) {
  if (!std::exchange(Nodes[Id].Changed, true))
    ChangedNodes.push_back(Id);
}

void InclusionGraph::watch(NodeId Subject, Observer &Client, uint32_t Tag) {
  if (Subject == NodeId::None)
    return;
  if (Log)
    Log->noteWatch(Subject);
  Subject = find(Subject);
  Watches.push_back({&Client, Tag, SetId::Empty, Nodes[Subject].FirstWatch});
  Nodes[Subject].FirstWatch = Watches.size() - 1;
  if (Nodes[Subject].Set != SetId::Empty)
    markChanged(Subject);
}

void InclusionGraph::update(NodeId Id) {
  Node &Current = Nodes[Id];
  Parts.clear();
  while (Link Cell = Current.FirstPending) {
    Parts.push_back(Pendings[Cell].Set);
    Current.FirstPending = std::exchange(Pendings[Cell].Next, FreePending);
    FreePending = Cell;
  }
  if (Parts.size() > 2) {
    sort(Parts);
    Parts.erase(llvm::unique(Parts), Parts.end());
  }
  uint64_t Before = Sets.Work++;
  SetId Larger = Sets.unite(Current.Set, Sets.unite(Parts));
  if (Larger != Current.Set) {
    Current.Set = Larger;
    if (Current.FirstWatch)
      markChanged(Id);
    for (Link Cell = Current.FirstEdge; Cell;
         Cell = Edges[Cell].Next, ++Sets.Work)
      send(Edges[Cell].To, Larger);
  }
  WorkSinceReorder += Sets.Work - Before;
}

void InclusionGraph::runWave() {
  for (NodeId Id : NextWave)
    ThisWave.push(pairKey(Nodes[find(Id)].Rank, find(Id)));
  NextWave.clear();
  while (!ThisWave.empty()) {
    WaveFront = ThisWave.top() >> 32;
    auto Id = NodeId(uint32_t(ThisWave.top()));
    ThisWave.pop();
    update(Id);
  }
  WaveFront = ~0U;
}

void InclusionGraph::notifyObservers() {
  std::vector<NodeId> Changed = std::exchange(ChangedNodes, {});
  for (NodeId Id : Changed) {
    if (isExhausted())
      return;
    Nodes[Id].Changed = false;
    SetId Now = Nodes[Id].Set;
    for (Link Cell = Nodes[Id].FirstWatch; Cell; Cell = Watches[Cell].Next) {
      ++Sets.Work;
      Watch &Entry = Watches[Cell];
      if (Entry.Seen == Now)
        continue;
      if (Log)
        Log->resume(Cell);
      Entry.Client->notice(Entry.Tag,
                           Sets.subtract(Now, std::exchange(Entry.Seen, Now)));
    }
  }
}

/// Moves the cells of the list \p From to the front of the list \p To.
template <typename Cell>
static void splice(std::vector<Cell> &Cells, uint32_t &From, uint32_t &To) {
  if (!From)
    return;
  uint32_t Last = From;
  while (Cells[Last].Next)
    Last = Cells[Last].Next;
  Cells[Last].Next = std::exchange(To, std::exchange(From, 0));
}

void InclusionGraph::merge(NodeId Leader, NodeId Other) {
  Node &Kept = Nodes[Leader], &Gone = Nodes[Other];
  Gone.Leader = Leader;
  if (Gone.FirstPending)
    NextWave.push_back(Leader);
  splice(Pendings, Gone.FirstPending, Kept.FirstPending);
  splice(Edges, Gone.FirstEdge, Kept.FirstEdge);
  splice(Watches, Gone.FirstWatch, Kept.FirstWatch);
  // Each side's edges and observers have yet to get the other side's set.
  if (Gone.Set != Kept.Set) {
    SetId Own = std::exchange(Kept.Set, SetId::Empty);
    send(Leader, Own);
    send(Leader, Gone.Set);
  } else if (Gone.Changed) {
    markChanged(Leader);
  }
}

void InclusionGraph::compactEdges() {
  std::vector<Edge> Compact(1);
  Compact.reserve(Edges.size());
  Table<NodeId, NodeId> LastSource(Nodes.size(), NodeId::None);
  for (NodeId From : Nodes.ids()) {
    Link Cell = std::exchange(Nodes[From].FirstEdge, 0);
    for (; Cell; Cell = Edges[Cell].Next) {
      NodeId To = find(Edges[Cell].To);
      if (To == From || std::exchange(LastSource[To], From) == From)
        continue;
      Compact.push_back({To, Nodes[From].FirstEdge});
      Nodes[From].FirstEdge = Compact.size() - 1;
    }
  }
  Edges = std::move(Compact);
}

/// Tarjan's algorithm, which finishes components in reverse topological order.
void InclusionGraph::reorder() {
  constexpr uint32_t Finished = ~0U;
  struct Frame {
    NodeId Id;
    Link Next;
    uint32_t Number;
  };
  Table<NodeId, uint32_t> Low(Nodes.size());
  std::vector<Frame> Path;
  std::vector<NodeId> Open;
  uint32_t Count = 0, Rank = Nodes.size();
  auto Enter = [&](NodeId Id) {
    Path.push_back({Id, Nodes[Id].FirstEdge, Low[Id] = ++Count});
    Open.push_back(Id);
  };
  for (NodeId Start : Nodes.ids()) {
    if (Low[Start] || Nodes[Start].Leader != Start)
      continue;
    for (Enter(Start); !Path.empty();) {
      Frame &Top = Path.back();
      if (Top.Next) {
        NodeId To = find(Edges[Top.Next].To);
        if (!Low[To]) {
          Enter(To);
          continue;
        }
        Low[Top.Id] = std::min(Low[Top.Id], Low[To]);
        Top.Next = Edges[Top.Next].Next;
        continue;
      }
      if (Low[Top.Id] == Top.Number) {
        Nodes[Top.Id].Rank = --Rank;
        for (; Open.back() != Top.Id; Open.pop_back())
          merge(Top.Id, Open.back());
        Open.pop_back();
        Low[Top.Id] = Finished;
      }
      Path.pop_back();
    }
  }
  compactEdges();
  WorkSinceReorder = 0;
}

BitVector InclusionGraph::sourcesOf(std::vector<NodeId> Sinks) {
  std::vector<Edge> Reversed(1);
  Table<NodeId, Link> First(Nodes.size());
  for (NodeId From : Nodes.ids())
    for (Link Cell = Nodes[From].FirstEdge; Cell; Cell = Edges[Cell].Next) {
      Link &Head = First[find(Edges[Cell].To)];
      Reversed.push_back({From, std::exchange(Head, Reversed.size())});
    }
  BitVector Found(Nodes.size());
  while (!Sinks.empty()) {
    NodeId Id = find(Sinks.back());
    Sinks.pop_back();
    Found.set(raw(Id));
    for (Link Cell = std::exchange(First[Id], 0); Cell;
         Cell = Reversed[Cell].Next)
      Sinks.push_back(Reversed[Cell].To);
  }
  for (NodeId Id : Nodes.ids())
    Found[raw(Id)] = Found[raw(find(Id))];
  return Found;
}

bool InclusionGraph::isExhausted(unsigned Share) const {
  // What observers keep grows in step with the nodes and edges.
  constexpr size_t Overhead = 3;
  return Sets.Work > Limit.Steps / Share ||
         Sets.bytes() + Overhead * (Nodes.size() * sizeof(Node) +
                                    Edges.size() * sizeof(Edge) +
                                    Watches.size() * sizeof(Watch)) >
             Limit.Bytes / Share;
}

bool InclusionGraph::step() {
  if (NextWave.empty() && ChangedNodes.empty())
    return false;
  if (WorkSinceReorder > Nodes.size() + Edges.size())
    reorder();
  runWave();
  notifyObservers();
  return true;
}
