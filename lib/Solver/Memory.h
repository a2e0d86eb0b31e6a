//===- Memory.h - Objects, places and cells -------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Solves address arithmetic, loads and stores.
///
/// An object is a variable, a function or an allocation site. A region is a
/// whole object, or one declared field of it, wherever in the object that field
/// lies. A place is some offsets in a region, and the sets of the solver are
/// sets of places. Selecting a field forgets the offset and keeps only the
/// object, so a false object never mixes fields. If fields are shared (VTA),
/// the object is forgotten too.
///
///   v = &p->f     (object of e, f) in pts(v)     for e in pts(p) that f's
///   record fits v = p + k     e + k in pts(v)                for e in pts(p)
///   v = *p        read(e) <= pts(v)              for e in pts(p)
///   *p = v        pts(v) <= write(e)             for e in pts(p)
///
/// The same bytes may have several places, which are tied together:
/// - A record that is selected from a place becomes a view of that place's
/// region.
///   A write to the region reaches the overlapping fields of each view, and a
///   read sees them. That is how `memcpy`, initialisers and optimised code meet
///   fields.
/// - Two views of the same bytes share their fields if one may be a pun.
/// - Arithmetic that leaves a field goes on from each place that the field's
/// record
///   was selected from, as `container_of` needs.
///
/// Pointers from unseen code are one place, Unknown. It stands for every object
/// that has escaped: reading it gives Unknown, and what is written to it
/// escapes.
///
/// A region has a bounded number of places, so there are finitely many.
//===----------------------------------------------------------------------===//

#ifndef PTA_LIB_SOLVER_MEMORY_H
#define PTA_LIB_SOLVER_MEMORY_H

#include "Layouts.h"
#include "pta/Solver/InclusionGraph.h"
#include "llvm/ADT/DenseSet.h"

namespace pta {

enum class ObjectId : uint32_t { None = ~0U - 2 };
enum class PlaceId : uint32_t {
  Unknown,
  LookedUp, ///< The same as Unknown, from `dlsym`.
  None = ~0U - 2
};
inline bool isUnknown(PlaceId Id) { return Id <= PlaceId::LookedUp; }

struct Object {
  enum Kind : uint8_t {
    Nothing,
    Function,
    Global,
    Constant,
    VTable,
    PassingVTable, ///< A vtable that lasts only during construction.
    Stack,
    Heap
  };

  Kind Form = Nothing;
  SymbolId Symbol = SymbolId::None; ///< Its own, or the allocating function's.
  RecordId Record = RecordId::None;
  uint32_t Size = 0;
  Position Where = {};

  bool isVTable() const { return Form == VTable || Form == PassingVTable; }
  bool isReadOnly() const { return Form == Constant || isVTable(); }
};

class Memory : Observer {
public:
  enum Access : uint8_t { Move, Load, Store, SetVTable, Select };

  /// \p FillVTable is called before a vtable is first read as plain memory.
  Memory(const Program &Input, InclusionGraph &Graph, bool ShareFields,
         std::function<void(PlaceId)> FillVTable);
  virtual ~Memory() = default;

  /// Returns the place of its first byte.
  PlaceId addObject(const Object &New);
  /// The place at a constant offset from the start of an object.
  PlaceId placeAt(PlaceId Start, int32_t Offset);
  /// The node that takes the initial value of the word at \p Offset, or of all.
  NodeId initialValue(PlaceId Start, std::optional<uint32_t> Offset);

  /// Applies one of the four rules. \p At is a path from \p Base.
  void access(Access Op, NodeId Value, NodeId Base, Path At);
  void load(NodeId Value, SetId Bases, int32_t Offset) {
    apply(Load, Value, shift(Bases, {.Offset = Offset}));
  }
  /// The node that holds what is read from any of \p Places, or None.
  NodeId contentsOf(SetId Places) { return hubOf(Load, Places); }

  /// The object, if the place is counted from its start, else one of Nothing.
  const Object &objectAt(PlaceId Id) const;
  const Object &ownerOf(PlaceId Id) const;
  Offsets offsetsOf(PlaceId Id) const { return Places[Id].At; }
  /// Those of \p Among that lie in vtables.
  SetId vtablesIn(SetId Among);

  const NodeId Escaped;     ///< What unseen code may hold.
  const NodeId FromOutside; ///< Holds Unknown.

private:
  enum class RegionId : uint32_t {};
  enum class FrameId : uint32_t {};
  /// An index into Views or Sightings. 0 ends a list.
  using Link = uint32_t;

  struct Region {
    ObjectId Owner;
    MemberId Field = MemberId::None;
    PlaceId Start = PlaceId::None;
    uint32_t NumPlaces = 0;
    Link FirstView = 0;
    /// Places that have cells: whole words, which overlap no other of their
    /// kind, and the rest.
    PlaceId FirstWord = PlaceId::None, FirstIrregular = PlaceId::None;
  };
  struct Place {
    RegionId In;
    Offsets At;
    NodeId Write = NodeId::None, Read = NodeId::None;
    NodeId WriteVTable = NodeId::None;
    PlaceId NextCell = PlaceId::None;
  };
  struct View {
    RecordId Record;
    Offsets At;
    bool InUnion;
    Link Next;
  };
  /// A record within one object, and the places that it was selected from.
  struct Frame {
    Link FirstSighting = 0;
    NodeId Bases = NodeId::None; ///< The same places; made on demand.
    uint32_t NumExits = 0;
  };
  struct Sighting {
    PlaceId At;
    Link Next;
  };
  struct Rule {
    Access Op;
    bool OnlyUnknown; ///< Other places are dealt with by a shared field.
    NodeId Value;
    Path At;
  };
  /// Where a path leads: to some places, and to those that a node will hold.
  struct Destination {
    SetId Places = SetId::Empty;
    NodeId More = NodeId::None;
  };
  /// The selections of one record, if fields are shared.
  struct SharedRecord {
    NodeId Bases = NodeId::None;
    bool SeenUnknown = false;
    /// Rules and their bases, which matter only once Unknown is among those.
    std::vector<std::pair<uint32_t, NodeId>> Waiting;
  };

  // Memory.cpp: rules and paths.
  void notice(uint32_t Tag, SetId Added) override;
  void watch(NodeId Base, const Rule &New);
  void accessShared(const Rule &New, NodeId Base);
  void apply(Access Op, NodeId Value, Destination To);
  SetId selectField(SetId Bases, MemberId Field);
  Destination shift(SetId From, const Path &By);
  PlaceId shift(PlaceId From, const Path &By, NodeId &Exit);
  NodeId leaveField(RegionId From, Offsets InField, bool Unbounded);
  NodeId hubOf(Access Op, SetId Targets);

  // Cells.cpp: regions, places and their contents.
  RegionId addRegion(ObjectId Owner, MemberId Field);
  RegionId fieldRegion(ObjectId Owner, MemberId Field);
  PlaceId place(RegionId In, Offsets At, bool Limited = true);
  Member typeOf(RegionId Id) const;
  NodeId nodeOf(Access Op, PlaceId Id);
  PlaceId withCell(PlaceId Id);
  PlaceId fieldCell(ObjectId Owner, MemberId Field, Offsets At);
  void tieToView(PlaceId Cell, RecordId Record, Offsets At, bool VTableOnly);
  void tieToViews(PlaceId Cell, bool VTableOnly);
  void tieOverlapping(PlaceId Left, PlaceId Right);
  template <typename Visitor> void forEachCell(RegionId In, Visitor Visit) {
    for (PlaceId Cell : {Regions[In].FirstWord, Regions[In].FirstIrregular})
      for (; Cell != PlaceId::None; Cell = Places[Cell].NextCell)
        Visit(Cell);
  }

  // Views.cpp: records laid over regions.
  bool sight(PlaceId At, RecordId Record);
  bool admit(PlaceId At, RecordId Record);
  bool admitAsContainer(PlaceId At, RecordId Record);
  void addView(RegionId In, View New);
  void relate(ObjectId Owner, const View &Outer, const View &Inner);
  void joinFields(ObjectId Owner, RecordId Outer, uint32_t Offset,
                  RecordId Inner, uint32_t Bytes);
  FrameId frameOf(ObjectId Owner, RecordId Record);
  NodeId basesOf(FrameId Id);
  ObjectId fieldOwner(RegionId In) const {
    return ShareFields ? SharedOwner : Regions[In].Owner;
  }

  static constexpr ObjectId SharedOwner = ObjectId(0);

  const Program &Input;
  InclusionGraph &Graph;
  SetPool &Sets;
  Layouts Layout;
  const unsigned Word;
  const bool ShareFields;
  std::function<void(PlaceId)> FillVTable;

  Table<ObjectId, Object> Objects;
  Table<ObjectId, PlaceId> Starts;
  Table<RegionId, Region> Regions;
  Table<PlaceId, Place> Places;
  Table<FrameId, Frame> Frames;
  std::vector<View> Views{1};
  std::vector<Sighting> Sightings{1};
  std::vector<Rule> Rules;
  Table<RecordId, SharedRecord> SharedRecords;

  SetId VTablePlaces = SetId::Empty;
  std::vector<uint32_t> NewVTablePlaces;

  using WideKey = std::pair<uint64_t, uint64_t>;
  llvm::DenseMap<uint64_t, RegionId> FieldRegions;
  llvm::DenseMap<std::pair<uint32_t, uint64_t>, PlaceId> PlaceIds;
  llvm::DenseMap<uint64_t, FrameId> FrameIds;
  llvm::DenseMap<uint64_t, bool> Admitted;
  llvm::DenseMap<uint64_t, SetId> Selections, Owners;
  llvm::DenseMap<WideKey, Destination> Shifts;
  llvm::DenseMap<WideKey, NodeId> Exits;
  llvm::DenseMap<uint64_t, NodeId> Hubs;
  llvm::DenseSet<WideKey> Joined;
};

} // namespace pta

#endif // PTA_LIB_SOLVER_MEMORY_H
