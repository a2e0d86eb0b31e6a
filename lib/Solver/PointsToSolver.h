//===- PointsToSolver.h - Functions, globals and calls --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// A body is a template, and an instance of it is a run of consecutive nodes.
/// A function has one instance for each context; a model or a wrapper has one
/// for each call.
///
/// A virtual call first reads the vtables of its receivers. Each target then
/// gets as `this` only the receivers that hold the vtable which led to it.
///
/// The vtable that a base class's constructor or any destructor installs is a
/// passing one. It counts only at calls that can be reached from there, which
/// is known by sending it down the call graph as one more set.
//===----------------------------------------------------------------------===//

#ifndef PTA_LIB_SOLVER_POINTSTOSOLVER_H
#define PTA_LIB_SOLVER_POINTSTOSOLVER_H

#include "CallRules.h"
#include "Labels.h"
#include "Memory.h"
#include "Wrappers.h"
#include "pta/Solver/PointsTo.h"

namespace pta {

class PointsToSolver final : Observer {
public:
  PointsToSolver(const Program &Input, const ModelSet &Models,
                 const PointsToOptions &Options);

  std::optional<Resolution> solve();

private:
  enum class InstanceId : uint32_t { None = ~0U };
  enum class UseId : uint32_t {};

  struct Instance {
    SymbolId Function = SymbolId::None;
    /// The defined function that it runs in: itself, or a model's caller.
    SymbolId Host = SymbolId::None;
    const Body *Code = nullptr;
    /// The function and call that a model or a wrapper allocates for.
    SymbolId Allocator = SymbolId::None;
    Position CalledAt = {};
    uint8_t CloneDepth = 0;
    ContextId Context = ContextId::Empty;
    Label Path = Label::None; ///< The same in all contexts, if there are any.
    Label Made = Label::None; ///< The type of what it allocates, if needed.
    NodeId First = NodeId::None;

    NodeId node(VarId Id) const {
      return Id == VarId::None ? NodeId::None : NodeId(raw(First) + raw(Id));
    }
  };
  /// A call through a pointer, in one instance.
  struct CallUse {
    InstanceId Caller;
    const Call *Site;
    SiteId Reported;
    NodeId Tables = NodeId::None;  ///< The vtables of the receivers.
    NodeId Callees = NodeId::None; ///< What their other tables hold.
    SetId Waiting = SetId::Empty;  ///< Passing vtables that do not count yet.
    NodeId Arrival = NodeId::None; ///< Kept only for an inquiry.
    bool SeesUnknown = false;
    bool WatchesConstruction = false;
  };
  /// The receivers of a call that hold one vtable.
  struct Dispatch {
    NodeId Receivers, Holders, This;
    SiteId Reported;
    Target Evidence;
    PlaceId VTable;
    bool HasEdge = false;
  };
  /// The statements that lead from Call::Self to a value.
  using Route = llvm::SmallVector<const Constraint *, 2>;
  struct SelfCall {
    UseId Use;
    Route ToCallee = {};
    std::vector<std::pair<uint32_t, Route>> ToArguments = {};
    uint64_t NumSelves = 0;
    NodeId Rest =
        NodeId::None; ///< The objects that are too many to keep apart.
  };
  /// A call whose callee gets its context from each receiver.
  struct MethodCall {
    InstanceId Caller;
    const Call *Site;
    SymbolId Callee;
    llvm::SmallVector<NodeId, 4> Passed;
    bool IsBound = false;
  };
  /// The facts that justify an edge.
  struct Witness {
    NodeId Holder;
    PlaceId Element;                ///< A function, a receiver or a vtable.
    PlaceId VTable = PlaceId::None; ///< Of a receiver.
    NodeId Arrival = NodeId::None;  ///< Gets it back from unseen code.
  };
  struct Binding {
    SymbolId Callee;
    NodeId Argument, Parameter;
  };
  struct Cast {
    NodeId Value, Base;
    bool MayLackVTable;
    SetId Moved = SetId::Empty;
  };
  struct SymbolState {
    InstanceId Shared = InstanceId::None;
    PlaceId Start = PlaceId::None, Passing = PlaceId::None;
    NodeId Running =
        NodeId::None; ///< The passing vtables that it may run under.
    SymbolId TakenBy = SymbolId::None;
    Position TakenAt;
    uint32_t NumContexts = 0;
    bool IsCrowded = false; ///< It was denied a context.
  };
  enum Event : uint8_t {
    Instantiate,
    Initialize,
    NewCallees,
    NewReceivers,
    NewTables,
    NewConstruction,
    NewContents,
    NewHolders,
    NewSelves,
    NewOwnCallees,
    NewMethodReceivers,
    NewEscapes
  };
  static constexpr unsigned EventBits = 4;

  // PointsToSolver.cpp: statements, globals and unseen code.
  void notice(uint32_t Tag, SetId Added) override;
  template <typename Id> void watch(NodeId Subject, Event What, Id Which) {
    Graph.watch(Subject, *this, raw(Which) << EventBits | What);
  }
  template <typename Id> void schedule(Event What, Id Which) {
    Agenda.push_back(raw(Which) << EventBits | What);
  }
  void instantiate(InstanceId Id);
  void addCopies(const Instance &In);
  void addConstraint(const Instance &In, const Constraint &Statement);
  bool moveCasts();
  PlaceId libraryObject();
  PlaceId startOf(SymbolId Id);
  void addAddress(NodeId To, SymbolId Id, int32_t Offset, SymbolId TakenBy,
                  Position Where);
  PlaceId placeIn(PlaceId Start, int32_t Offset);
  void initialize(PlaceId Start);
  void installVTables(const Instance &Structor, NodeId This, Step Cause,
                      bool Passing);
  NodeId runningIn(SymbolId Function);
  void escapeSymbol(SymbolId Id);
  void escapeSymbols(Symbol::Flag Which);
  void callFromOutside(SymbolId Function);
  void noticeEscapes(SetId Added);
  void addEscapedTargets();
  SetId only(PlaceId Id) { return Sets.singleton(raw(Id)); }

  void findLosses();
  void finish();

  // Instances.cpp: contexts and the names of objects.
  InstanceId addInstance(Instance New);
  InstanceId sharedInstance(SymbolId Function,
                            ContextId Context = ContextId::Empty);
  InstanceId privateInstance(const Instance &Caller, const Call &Site,
                             SymbolId Callee, const Body &Code);
  Label labelOf(const Instance &Caller, const Call &Site);
  bool isCloned(const Instance &Caller, const Call &Site, SymbolId Callee);
  void enter(InstanceId Caller, const Call &Site, SymbolId Callee,
             llvm::ArrayRef<NodeId> Passed);
  ContextId contextOf(PlaceId This);
  void noticeMethodReceivers(uint32_t Index, SetId Added);
  bool callWithoutReceivers();
  PlaceId allocate(const Instance &In, Object New, Label Site, Label Type);
  PlaceId allocate(const Instance &In, const Constraint &Statement);

  // PointsToCalls.cpp: calls.
  bool isAllowed(SiteId From, SymbolId Callee) const;
  void addCall(InstanceId Caller, const Call &Site);
  void call(InstanceId Caller, const Call &Site, SymbolId Callee,
            llvm::ArrayRef<NodeId> Passed);
  void bind(const Instance &Caller, const Call &Site, InstanceId Entered,
            llvm::ArrayRef<NodeId> Passed);
  static llvm::SmallVector<NodeId, 8> argumentsOf(const Instance &Caller,
                                                  const Call &Site);
  void callUnseen(const Instance &Caller, const Call &Site);
  void callUnknown(UseId Id, OpenReason Reason);
  Target takenAddress(SymbolId Function) const;
  void noticeUnknown(UseId Id, SetId Pointees);
  void forEachCallee(UseId Id, SetId Pointees,
                     llvm::function_ref<void(SymbolId)> Report);
  void noticeCallees(UseId Id, SetId Added);
  void noticeReceivers(UseId Id, SetId Added);
  void noticeTables(UseId Id, SetId Added);
  void noticeConstruction(UseId Id);
  void dispatch(UseId Id, PlaceId VTable);
  void forEachOverrider(const Call &Site, PlaceId VTable,
                        llvm::function_ref<void(SymbolId)> Report);
  void passReceivers(uint32_t Index);
  NodeId holdersOf(PlaceId VTable);

  // PointsToInquiry.cpp: reasons and sets.
  void because(const Instance &In, Step What, NodeId Anchor);
  void addTarget(SiteId From, const Target &To, Witness Reason);
  std::vector<Step> trace(NodeId Holder, PlaceId Element);
  std::vector<Step> derive(const Witness &Reason);
  Referent referentAt(PlaceId Id) const;
  std::vector<PointerValue> findPointers();
  void answerQuestions();
  NodeId watched() const {
    return Graph.Log ? Graph.Log->watched() : NodeId::None;
  }

  // SelfCalls.cpp: calls through an object's own function pointer.
  bool addSelfCall(UseId Id);
  NodeId replay(UseId Id, const Route &Steps, NodeId Self);
  void noticeSelves(uint32_t Index, SetId Added);
  void noticeOwnCallees(uint32_t Index, SetId Added);

  const Program &Input;
  ContextPolicy *const Policy;
  const Resolution *const Within;
  Imprecision *const Losses;
  Inquiry *const Questions;
  const HeapNaming Naming;
  const bool NeedsTypes;
  CallRules Rules;
  Labels Names;
  Wrappers Clones;
  InclusionGraph Graph;
  SetPool &Sets;
  Memory Heap;
  Resolution Result;

  Table<SymbolId, SymbolState> Symbols;
  Table<InstanceId, Instance> Instances;
  Table<UseId, CallUse> Uses;
  std::vector<Dispatch> Dispatches;
  std::vector<Cast> Casts;
  std::vector<std::pair<SymbolId, NodeId>>
      HandedOut; ///< What models let escape.
  std::vector<MethodCall> MethodCalls;
  size_t NumMethodsChecked = 0;
  std::vector<Binding> Bindings; ///< Kept only to find the Losses.
  std::vector<std::tuple<SiteId, SymbolId, Witness>> Witnesses;
  std::vector<SelfCall> SelfCalls;
  std::vector<std::pair<uint32_t, NodeId>> Selves; ///< With their SelfCall.
  std::vector<uint32_t> Agenda; ///< Events that wait, to bound the recursion.
  llvm::DenseMap<uint32_t, PlaceId> HiddenVariables;
  llvm::DenseMap<uint64_t, NodeId> Bound; ///< The receivers, by use and callee.
  llvm::DenseMap<uint32_t, NodeId> Holders; ///< By vtable place.
  llvm::DenseMap<uint64_t, InstanceId> InContext;
  llvm::DenseMap<uint64_t, NodeId> BoundMethods; ///< By call and instance.
  llvm::DenseMap<uint64_t, PlaceId> HeapObjects; ///< By label and context.
  llvm::DenseMap<uint64_t, bool> Cloned;         ///< By label and callee.
  /// By vtable, the offsets at which its address is taken.
  llvm::DenseMap<SymbolId, llvm::SmallVector<int32_t, 2>> AddressPoints;
  SetId KnownReceivers = SetId::Empty;
  PlaceId Library = PlaceId::None;
  bool HasLookedUp = false;
};

} // namespace pta

#endif // PTA_LIB_SOLVER_POINTSTOSOLVER_H
