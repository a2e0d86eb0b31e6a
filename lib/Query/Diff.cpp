//===- Diff.cpp - What changed between two call graphs --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Some names hold a number that shifts when other code is added: the `.N` of a
/// static function, and the number of a lambda, which is also in the name of
/// every template that is instantiated for it. Functions whose names are equal
/// without these numbers are a family, and are paired within it:
///
///   1. Two functions are a pair if their file has no other of the family.
///   2. So are two functions that alone have some file, callees or callers. A
///      neighbour counts as its pair if it has one, and else as its family, so
///      each pair may tell more apart. This repeats until it finds none.
///   3. What is left is paired by file, in the order of lines.
///
/// Any pairing gives a true difference. A poor one only makes it longer.
//===----------------------------------------------------------------------===//

#include "pta/Query/Diff.h"
#include "pta/Facts/FunctionName.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"
#include <array>

using namespace llvm;
using namespace pta;

namespace {

using NodeId = Snapshot::NodeId;

/// What a round of pairing goes by, besides the family.
enum Clue : uint8_t {
  ByFile = 1 << 0,
  ByFolder = 1 << 1,
  ByCallees = 1 << 2,
  ByCallers = 1 << 3,
  ByName = 1 << 4
};

constexpr uint32_t Unpaired = ~0U;

struct Side {
  explicit Side(const Snapshot &Graph);

  void findNeighbours();
  uint64_t keyOf(NodeId Id, unsigned Clues) const;
  uint64_t hashOf(ArrayRef<NodeId> Neighbours) const;

  const Snapshot &Graph;
  Table<NodeId, uint64_t> Family;
  Table<NodeId, uint32_t> Pair;
  /// The unpaired functions, in the order of lines and names.
  std::vector<NodeId> Pending;
  /// Only of the functions that the first round leaves.
  DenseMap<NodeId, SmallVector<NodeId, 4>> Callees, Callers;
};

class Differ {
public:
  Differ(const Snapshot &Old, const Snapshot &New)
      : Sides{Side(Old), Side(New)} {}

  GraphDiff run();

private:
  bool pairBy(unsigned Clues, bool OnlyIfUnique);
  void pairAll();

  std::array<Side, 2> Sides;
  uint32_t NumPairs = 0;
};

} // namespace

/// Whether the mangled name may have a closure or an unnamed type.
static bool mayBeNumbered(StringRef Name) {
  for (size_t At = 0; (At = Name.find('U', At)) != StringRef::npos;)
    if (StringRef Next = Name.substr(++At, 1); Next == "l" || Next == "t")
      return true;
  return Name.contains("$_");
}

static uint64_t familyOf(StringRef Name) {
  Name = withoutSuffix(Name);
  if (!Name.starts_with("_Z") || !mayBeNumbered(Name))
    return xxh3_64bits(Name);
  std::string Text = demangle(Name);
  for (StringRef Mark : {"$_", "'lambda", "'unnamed"})
    for (size_t At = 0; (At = Text.find(Mark, At)) != std::string::npos;) {
      At += Mark.size();
      Text.erase(At, StringRef(Text).substr(At).take_while(isDigit).size());
    }
  return xxh3_64bits(Text);
}

static uint64_t mix(uint64_t First, uint64_t Second) {
  std::array Words = {First, Second};
  return xxh3_64bits(
      ArrayRef(reinterpret_cast<const uint8_t *>(Words.data()), sizeof(Words)));
}

Side::Side(const Snapshot &Graph)
    : Graph(Graph), Pair(Graph.Nodes.size(), Unpaired) {
  for (NodeId Id : Graph.Nodes.ids()) {
    Family.add(familyOf(Graph.Nodes[Id].Name));
    Pending.push_back(Id);
  }
}

void Side::findNeighbours() {
  sort(Pending, [&](NodeId First, NodeId Second) {
    const Snapshot::Node &Left = Graph.Nodes[First];
    const Snapshot::Node &Right = Graph.Nodes[Second];
    return Left.Where.Line != Right.Where.Line
               ? Left.Where.Line < Right.Where.Line
               : Left.Name.compare_numeric(Right.Name) < 0;
  });
  for (const Snapshot::Edge &Call : Graph.Edges) {
    if (Pair[Call.Caller] == Unpaired)
      Callees[Call.Caller].push_back(Call.Callee);
    if (Pair[Call.Callee] == Unpaired)
      Callers[Call.Callee].push_back(Call.Caller);
  }
  for (auto &[Id, List] :
       concat<decltype(Callees)::value_type>(Callees, Callers)) {
    sort(List);
    List.erase(llvm::unique(List), List.end());
  }
}

uint64_t Side::hashOf(ArrayRef<NodeId> Neighbours) const {
  uint64_t Sum = 0;
  for (NodeId Id : Neighbours)
    Sum += mix(Family[Id], Pair[Id]);
  return Sum;
}

uint64_t Side::keyOf(NodeId Id, unsigned Clues) const {
  const Snapshot::Node &Function = Graph.Nodes[Id];
  StringRef File = Function.Where.File;
  uint64_t Key = Family[Id];
  // The two builds may lie in different places, so only the end of a path
  // tells.
  if (Clues & ByFile)
    Key = mix(Key, xxh3_64bits(sys::path::filename(File)));
  if (Clues & ByFolder)
    Key = mix(Key,
              xxh3_64bits(sys::path::filename(sys::path::parent_path(File))));
  if (Clues & ByName)
    Key = mix(Key, xxh3_64bits(Function.Name));
  for (auto [Flag, Lists] :
       {std::pair(ByCallees, &Callees), std::pair(ByCallers, &Callers)})
    if (Clues & Flag) {
      auto Found = Lists->find(Id);
      Key = mix(Key, Found == Lists->end() ? 0 : hashOf(Found->second));
    }
  return Key;
}

bool Differ::pairBy(unsigned Clues, bool OnlyIfUnique) {
  DenseMap<uint64_t, std::array<SmallVector<NodeId, 1>, 2>> Buckets;
  for (auto [Index, Each] : enumerate(Sides))
    for (NodeId Id : Each.Pending)
      // The shift keeps clear of the keys that DenseMap reserves.
      Buckets[Each.keyOf(Id, Clues) >> 1][Index].push_back(Id);
  uint32_t Before = NumPairs;
  for (auto &[Key, Bucket] : Buckets)
    if (!OnlyIfUnique || (Bucket[0].size() == 1 && Bucket[1].size() == 1))
      for (auto [Old, New] : zip(Bucket[0], Bucket[1]))
        Sides[0].Pair[Old] = Sides[1].Pair[New] = NumPairs++;
  for (Side &Each : Sides)
    std::erase_if(Each.Pending,
                  [&](NodeId Id) { return Each.Pair[Id] != Unpaired; });
  return NumPairs != Before;
}

void Differ::pairAll() {
  pairBy(ByFile, /*OnlyIfUnique=*/true);
  for (Side &Each : Sides)
    Each.findNeighbours();
  static constexpr unsigned Rounds[] = {ByFile | ByCallees | ByCallers,
                                        ByFile | ByFolder, ByFile | ByCallees,
                                        ByFile | ByCallers};
  while (any_of(Rounds, [&](unsigned Clues) {
    return pairBy(Clues, /*OnlyIfUnique=*/true);
  })) {
  }
  for (unsigned Clues : {Rounds[0], unsigned(ByFile)})
    pairBy(Clues, /*OnlyIfUnique=*/false);
  // It may have moved to another file, or have no position in one graph.
  pairBy(ByCallees | ByCallers, /*OnlyIfUnique=*/true);
  pairBy(ByName, /*OnlyIfUnique=*/true);
}

using EdgeKey = std::pair<uint64_t, uint64_t>;

/// Equal for an edge and its like in the other graph.
static EdgeKey keyOf(const Side &Own, const Snapshot::Edge &Call) {
  auto Number = [&](NodeId Id) {
    return Own.Pair[Id] != Unpaired ? Own.Pair[Id] : raw(Id) | 1U << 31;
  };
  return {pairKey(Number(Call.Caller), Number(Call.Callee)),
          xxh3_64bits(Call.Kind)};
}

static GraphDiff::Side findSurplus(const Side &Own, const Side &Other) {
  const Snapshot &Graph = Own.Graph;
  GraphDiff::Side Surplus;
  for (NodeId Id : Own.Pending)
    if (Graph.Nodes[Id].Name != "<external>")
      Surplus.Functions.push_back(Id);
  std::ranges::sort(Surplus.Functions, {},
                    [&](NodeId Id) { return Graph.Nodes[Id].Name; });

  DenseSet<EdgeKey> Known(Other.Graph.Edges.size());
  for (const Snapshot::Edge &Call : Other.Graph.Edges)
    if (Other.Pair[Call.Caller] != Unpaired &&
        Other.Pair[Call.Callee] != Unpaired)
      Known.insert(keyOf(Other, Call));
  for (const Snapshot::Edge &Call : Graph.Edges)
    if (Known.insert(keyOf(Own, Call)).second)
      Surplus.Edges.push_back(Call);
  std::ranges::sort(Surplus.Edges, {}, [&](const Snapshot::Edge &Call) {
    return std::tuple(Graph.Nodes[Call.Caller].Name, Call.Where.Line,
                      Call.Where.Column, Graph.Nodes[Call.Callee].Name,
                      Call.Kind);
  });
  return Surplus;
}

GraphDiff Differ::run() {
  pairAll();
  return {findSurplus(Sides[0], Sides[1]), findSurplus(Sides[1], Sides[0])};
}

GraphDiff pta::diffGraphs(const Snapshot &Old, const Snapshot &New) {
  return Differ(Old, New).run();
}
