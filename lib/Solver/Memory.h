//===- Memory.h - Objects, places and cells -------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Solves address arithmetic, loads and stores.
///
/// An object is a variable, a function or an allocation site. A region is a
/// whole object, or one declared field of it, wherever in the object that field
/// lies. A place is some offsets in a region, and the solver's sets are sets of
/// places. For each place e in pts(p):
///
///   v = &p->f    (object of e, f) in pts(v), if the record of f fits at e
///   v = p + k    e + k in pts(v)
///   v = *p       read(e) <= pts(v)
///   *p = v       pts(v) <= write(e)
///
/// Selecting a field forgets the offset, so a false object never mixes fields.
/// If fields are shared (VTA), the object is forgotten too. A record that is
/// selected from a place becomes a view of that place's region, and Ties.cpp
/// decides what passes between a view's fields and the region's plain bytes.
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
#include "pta/Solver/Contexts.h"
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
    Library, ///< All that the runtime owns, with no offsets or fields.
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
  Receiver Origin = {}; ///< Set only if there are contexts.

  bool isVTable() const { return Form == VTable || Form == PassingVTable; }
  bool isReadOnly() const {
    return Form == Constant || Form == Library || isVTable();
  }
};

class Memory : Observer {
public:
  enum Access : uint8_t {
    Move,
    Load,
    Store,
    SetVTable,
    Select,
    KeepFunctions,
    ReadOrigins,
    WriteOrigins,
    Draw
  };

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
    apply(Load, Path::Punned, Value, shift(Bases, {.Offset = Offset}));
  }
  /// Ties the cells and views that are new, if there are any. To be called when
  /// all else is solved, so that the likeliest views come first.
  [[nodiscard]] bool tieViews();
  /// The node that holds what is read from any of \p Targets, or None.
  NodeId contentsOf(SetId Targets) { return hubOf(Load, Path::Typed, Targets); }
  /// Lets a receiver that has lost its offset be any member of its object.
  void openMembersOf(PlaceId Receiver) {
    if (Places[Receiver].At == Offsets::any())
      use(Receiver, AsBytes);
  }

  /// The object, if the place is counted from its start, else one of Nothing.
  const Object &objectAt(PlaceId Id) const;
  const Object &ownerOf(PlaceId Id) const;
  MemberId fieldOf(PlaceId Id) const { return Regions[Places[Id].In].Field; }
  Offsets offsetsOf(PlaceId Id) const { return Places[Id].At; }
  /// Those of \p Among that are functions, or lie in vtables.
  SetId functionsIn(SetId Among) { return keep(Functions, Among); }
  SetId vtablesIn(SetId Among) { return keep(VTables, Among); }

  /// Whether some data was kept from passing through what may be a pun.
  bool hasDoubts() const { return HasDoubts; }

  /// An access that reaches more places than this is wide.
  static constexpr unsigned MaxNarrow = 12;

  const NodeId Escaped;     ///< What unseen code may hold.
  const NodeId FromOutside; ///< Holds Unknown.

private:
  enum class RegionId : uint32_t { None = ~0U };
  enum class FrameId : uint32_t {};
  /// An index into Views or Sightings. 0 ends a list.
  using Link = uint32_t;

  /// How a cell is accessed, which decides what it shares with fields.
  enum Use : uint16_t {
    AsScalar = 1 << 0,
    AsBytes = 1 << 1,
    CopiedFrom = 1 << 2,
    CopiedTo = 1 << 3,
    ForVTable = 1 << 4,
    Untouched = 1 << 5, ///< It only stands between tagged places and the rest.
    InPun = 1 << 6,     ///< It lies in something that is accessed as bytes.
    ByUnseen = 1 << 7,  ///< By unseen code, which reaches every field.
  };

  struct Region {
    ObjectId Owner;
    MemberId Field = MemberId::None;
    PlaceId Start = PlaceId::None;
    uint16_t NumPlaces = 0;
    Link FirstView = 0;
    /// Places that have cells: whole words, which overlap no other of their
    /// kind, and the rest.
    PlaceId FirstWord = PlaceId::None, FirstIrregular = PlaceId::None;
  };
  struct Place {
    RegionId In;
    Offsets At;
    /// The member of an ambiguous record that it was selected as. Places with
    /// different tags do not overlap.
    MemberId Tag = MemberId::None;
    NodeId Write = NodeId::None, Read = NodeId::None;
    NodeId WriteVTable = NodeId::None;
    PlaceId NextCell = PlaceId::None;
    bool Draws = false; ///< Gets the same field of the objects copied from.
    uint16_t Uses = 0;  ///< It has a cell unless this is 0.
  };
  struct View {
    RecordId Record;
    Offsets At;
    Fit How;
    bool Doubtful; ///< It may be a pun, which is enough for functions to pass.
    bool Loose;    ///< There is evidence for that, so data passes too.
    bool Wide = false; ///< It came from a pointer that reaches many places.
    bool Contested = false; ///< An unrelated record was laid over it first.
    bool OverClass = false; ///< That one is never reinterpreted.
    Link Next = 0;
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
    NodeId Base = NodeId::None;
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

  /// The places that one value is read from and written to as plain bytes.
  struct Transfer {
    SetId From = SetId::Empty, To = SetId::Empty;
    bool Changed = false;
  };
  struct Tie {
    PlaceId Cell;
    Link Over;
    uint16_t How;
  };
  struct PlaceKind {
    SetId Merged = SetId::Empty;
    std::vector<uint32_t> Unmerged;
  };

  // Memory.cpp: rules.
  void notice(uint32_t Tag, SetId Added) override;
  void watch(NodeId Base, const Rule &New);
  void accessShared(const Rule &New, NodeId Base);
  void apply(Access Op, Path::Intent Intent, NodeId Value, Destination To);
  NodeId hubOf(Access Op, Path::Intent Intent, SetId Targets);

  // Paths.cpp: where a path leads.
  SetId selectField(SetId Bases, const Path &At);
  SetId selectByOffset(SetId Bases, const Path &At);
  SetId ownersOf(SetId Bases);
  SetId fieldsOf(SetId Holders, MemberId Field);
  Destination shift(SetId From, const Path &By);
  PlaceId shift(PlaceId From, const Path &By, NodeId &Exit);
  NodeId leaveField(RegionId From, Offsets InField, bool Unbounded);

  // Cells.cpp: regions, places and their contents.
  RegionId addRegion(ObjectId Owner, MemberId Field);
  RegionId fieldRegion(ObjectId Owner, MemberId Field);
  PlaceId place(RegionId In, Offsets At, bool Limited = true,
                MemberId Tag = MemberId::None);
  Member typeOf(RegionId Id) const;
  SetId keep(PlaceKind &Kind, SetId Among);
  NodeId nodeOf(Access Op, Path::Intent Intent, PlaceId Id);
  void addCell(PlaceId Id);
  void use(PlaceId Id, uint16_t How);
  PlaceId fieldCell(ObjectId Owner, MemberId Field, Offsets At, uint16_t How);
  void tieOverlapping(PlaceId Left, PlaceId Right);
  template <typename Visitor> void forEachCell(RegionId In, Visitor Visit) {
    for (PlaceId Cell : {Regions[In].FirstWord, Regions[In].FirstIrregular})
      for (; Cell != PlaceId::None; Cell = Places[Cell].NextCell)
        Visit(Cell);
  }

  // Views.cpp: records laid over regions.
  bool sight(PlaceId At, RecordId Record, bool Loose);
  bool admit(PlaceId At, RecordId Record, bool Loose);
  bool admitAsContainer(PlaceId At, RecordId Record, bool Loose);
  const View *findRival(RegionId In, const View &New);
  void addView(RegionId In, View New);
  void relateToOthers(RegionId In, View New);
  void relate(RegionId In, const View &Outer, const View &Inner);
  void joinFields(ObjectId Owner, RecordId Outer, uint32_t Offset,
                  RecordId Inner, uint32_t Bytes, bool Data);
  void addSighting(ObjectId Owner, RecordId Record, PlaceId At);
  FrameId frameOf(ObjectId Owner, RecordId Record);
  NodeId basesOf(FrameId Id);

  // Ties.cpp: what passes between fields and plain bytes.
  bool sharesData(PlaceId Cell, const View &Over, uint16_t How) const;
  NodeId functionsInto(NodeId To);
  void postponeTie(PlaceId Cell, Link Over, uint16_t How);
  void tieToView(PlaceId Cell, const View &Over, uint16_t How);

  // Copies.cpp: bytes that are copied with no known type.
  NodeId originsOf(ObjectId Id);
  NodeId holdersOf(MemberId Field);
  void drawFromOrigins(PlaceId Field, bool Loose);
  void draw(uint32_t Index);
  void noteAccess(const Rule &Access, SetId Targets);
  void recordsAt(PlaceId Id, llvm::SmallVectorImpl<RecordId> &Found);
  void findPunsIn(SetId Side, SetId Other);
  bool findPunningCopies();

  PlaceId holderOf(PlaceId Id) const {
    return Starts[Regions[Places[Id].In].Owner];
  }
  bool hasRoomFor(ObjectId Owner, MemberId Id) const {
    return !Objects[Owner].Size ||
           Input.Members[Id].Offset < Objects[Owner].Size;
  }
  bool isShared(MemberId Id) const {
    const Member &Field = Input.Members[Id];
    return ShareFields && Input.FromSource && isScalar(Field) &&
           !Layout.isAmbiguous(Field.Parent) &&
           !Layout.mayHoldArray(Field.Parent);
  }

  /// Has the fields that objects share. Its own bytes are never pointed to.
  static constexpr ObjectId SharedOwner = ObjectId(2);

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
  Table<MemberId, std::vector<uint32_t>> OwnersOfField;
  std::vector<View> Views{1};
  std::vector<Sighting> Sightings{1};
  std::vector<Rule> Rules;
  std::vector<Tie> PostponedTies;
  llvm::DenseMap<uint32_t, Transfer> Transfers; ///< By the node of the value.
  std::vector<NodeId> ChangedTransfers;
  std::vector<std::pair<RegionId, Link>> NewViews;
  Table<RecordId, SharedRecord> SharedRecords;

  bool HasDoubts = false;
  bool InWideRule = false; ///< While a rule with a wide base is applied.
  NodeId Exposed;
  PlaceKind VTables, Functions;

  using WideKey = std::pair<uint64_t, uint64_t>;
  llvm::DenseMap<uint64_t, RegionId> FieldRegions;
  llvm::DenseMap<WideKey, PlaceId> PlaceIds;
  llvm::DenseMap<uint64_t, FrameId> FrameIds;
  llvm::DenseMap<uint64_t, bool> Admitted;
  llvm::DenseMap<uint64_t, SetId> Selections, ByOffset, Owners;
  llvm::DenseMap<WideKey, Destination> Shifts;
  llvm::DenseMap<WideKey, NodeId> Exits;
  llvm::DenseMap<uint64_t, NodeId> Hubs;
  llvm::DenseMap<uint32_t, NodeId> FunctionFilters, Origins, FieldHolders;
  /// Fields, and the origins that they have drawn from.
  std::vector<std::pair<PlaceId, SetId>> Draws;
  llvm::DenseSet<WideKey> Joined;
};

} // namespace pta

#endif // PTA_LIB_SOLVER_MEMORY_H
