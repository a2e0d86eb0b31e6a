//===- TupleJoin.cpp - Runs a planned rule on tuples ----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// A join is a nest of loops, one for each step. Variables hold one value each,
/// except the plan's carried variable, which holds a set: an atom intersects it
/// with a row, and the head adds it to a row, 64 values at a time.
///
/// Two memories keep the loops from repeating work:
/// - Where a variable dies, bindings that differ only in it go on once.
/// - When only the carried variable of the head is still unknown, the remaining
///   loops are a function from some variables to a set, which is gathered once.
///   In `fits(v,h) :- vT(v,t), aT(t,u), hT(h,u)`, all v of one t share their
///   set.
/// Each is given up when it is large and seldom helps.
//===----------------------------------------------------------------------===//

#include "TupleRelation.h"

using namespace llvm;

namespace pta::datalog {
namespace {

/// Holds the value of a variable, under its id, or of a constant.
using Slot = unsigned;
using Slots = SmallVector<Slot, 4>;

struct Operation {
  enum KindType : uint8_t {
    Match,    ///< An atom.
    Exclude,  ///< A negated atom.
    Compare,  ///< Key holds the two sides.
    Assign,   ///< The first of Key gets the value of the second.
    Distinct, ///< Lets each value of Key and the set pass once.
    Gather,   ///< Runs the operations up to Collect, once for each Key.
    Collect,
    Emit,
  };
  /// What is done with the set of a row.
  enum UseType : uint8_t { Ignore, Carry, Enumerate, Test };
  /// A column of a row's key that was not looked up.
  struct Field {
    unsigned Column;
    Slot Where;
    bool Repeats; ///< An earlier column set the slot, so this one must agree.
  };

  explicit Operation(KindType Kind) : Kind(Kind) {}

  KindType Kind;
  UseType Use = Ignore;
  /// Whether one derivation from here on is as good as all.
  bool StopsEarly = false;
  Slot Last = 0;
  Slots Key;
  Tuple KeyValues;
  SmallVector<Field, 2> Fields;
  const RowTable *Rows = nullptr;
  const RowIndex *Index = nullptr;
  const Literal *Comparison = nullptr;
  ValueSet Scratch;

  std::unique_ptr<RowTable> Memory;
  uint64_t Hits = 0;

  bool memoryPays() const {
    constexpr uint32_t AlwaysKept = 1 << 14;
    return Memory->size() < AlwaysKept || Hits * 4 > Memory->size();
  }
};

class Join {
public:
  Join(const Program &Prog, const RulePlan &Plan,
       Table<RelationId, TupleRelation> &Relations);

  Error run();

private:
  bool carries(const Term &Each) const {
    return Each.isVariable() && Each.Var == Plan.Carried;
  }
  bool mentionsCarried(const Step &Of) const {
    return any_of(Of.Of->Terms, [&](const Term &T) { return carries(T); });
  }
  bool loops(const Step &Of) const;
  Slot slotOf(const Term &Each);
  void addSteps(ArrayRef<const Step *> Steps, bool StopsEarly);
  void addAtom(const Step &Of, Operation &New);
  void addComparison(const Step &Of, Operation &New);
  void addMemory(Operation::KindType Kind, ArrayRef<VariableId> Key);
  bool addGathered(ArrayRef<const Step *> Tail);
  void addHead();

  /// Each runs an operation and those after it, with the values \p Set of the
  /// carried variable if it is bound, and returns whether the head was reached.
  bool execute(Operation *Op, const ValueSet *Set);
  bool match(Operation *Op, const ValueSet *Set);
  bool exclude(Operation *Op, const ValueSet *Set);
  bool compare(Operation *Op, const ValueSet *Set);
  bool distinct(Operation *Op, const ValueSet *Set);
  bool gather(Operation *Op, const ValueSet *Set);
  bool intersect(Operation *Op, const ValueSet *Set, const ValueSet &With,
                 Operation *Next);
  void emitProduct(const ValueSet *Set);

  const Value *loadKey(Operation *Op) {
    for (size_t Column = 0; Column < Op->Key.size(); ++Column)
      Op->KeyValues[Column] = Values[Op->Key[Column]];
    return Op->KeyValues.data();
  }

  const Program &Prog;
  const RulePlan &Plan;
  Table<RelationId, TupleRelation> &Relations;
  TupleRelation &Head;
  SmallVector<Operation, 6> Ops;
  SmallVector<Value, 16> Values;
  size_t CollectAt = 0;
  ValueSet Collected;
  bool HeadHasAny = false;
  std::optional<std::string> Failure;
};

} // namespace

//===----------------------------------------------------------------------===//
// From steps to operations
//===----------------------------------------------------------------------===//

static bool mentions(const Literal &In, VariableId Var) {
  return any_of(In.Terms, [&](const Term &Each) { return Each.Var == Var; });
}

static bool binds(const Step &Of, const Term &Each) {
  return Each.isVariable() && is_contained(Of.Binds, Each.Var);
}

bool Join::loops(const Step &Of) const {
  return Of.Of->Kind == Literal::Atom && any_of(Of.Binds, [&](VariableId Var) {
           return Var != Plan.Carried && is_contained(Of.Live, Var);
         });
}

Slot Join::slotOf(const Term &Each) {
  if (Each.isVariable())
    return raw(Each.Var);
  Values.push_back(Each.Number);
  return Values.size() - 1;
}

void Join::addAtom(const Step &Of, Operation &New) {
  ArrayRef<Term> Terms = Of.Of->Terms;
  auto IsIgnored = [&](const Term &Each) {
    return Each.Kind == Term::Any ||
           (binds(Of, Each) && !is_contained(Of.Live, Each.Var) &&
            count_if(Terms, [&](const Term &T) { return T.Var == Each.Var; }) ==
                1);
  };
  Layout Columns;
  for (auto [Column, Each] : enumerate(Terms))
    if (!IsIgnored(Each))
      Columns.push_back(Column);

  // The set is the carried column, or else the last one that is not known.
  auto Backwards = reverse(Columns);
  auto Last = find_if(Backwards, [&](unsigned C) { return carries(Terms[C]); });
  if (Last == Backwards.end() && IsIgnored(Terms.back()) &&
      (Columns.empty() || Columns.size() + 1 == Terms.size())) {
    Columns.push_back(Terms.size() - 1);
  } else {
    if (Last == Backwards.end())
      Last =
          find_if(Backwards, [&](unsigned C) { return binds(Of, Terms[C]); });
    if (Last != Backwards.end())
      std::rotate(Last.base() - 1, Last.base(), Columns.end());
  }

  uint64_t Known = 0;
  auto IsLoaded = [&](Slot Where) {
    return any_of(New.Fields, [&](auto &Each) { return Each.Where == Where; });
  };
  for (unsigned Column : seq<unsigned>(Columns.size() - 1)) {
    const Term &Each = Terms[Columns[Column]];
    Slot Where = slotOf(Each);
    if (binds(Of, Each)) {
      New.Fields.push_back({Column, Where, IsLoaded(Where)});
    } else {
      New.Key.push_back(Where);
      Known |= uint64_t(1) << Column;
    }
  }
  const Term &Final = Terms[Columns.back()];
  New.Last = slotOf(Final);
  New.Use = IsIgnored(Final)                          ? Operation::Ignore
            : carries(Final)                          ? Operation::Carry
            : binds(Of, Final) && !IsLoaded(New.Last) ? Operation::Enumerate
                                                      : Operation::Test;
  RowTable &Rows = Relations[Of.Of->Relation].view(Of.Reads, Columns);
  New.Rows = &Rows;
  if (Known && !New.Fields.empty())
    New.Index = &Rows.index(Known);
}

void Join::addComparison(const Step &Of, Operation &New) {
  New.Comparison = Of.Of;
  New.Key = {slotOf(Of.Of->Terms[0]), slotOf(Of.Of->Terms[1])};
  if (mentionsCarried(Of))
    New.Use = Operation::Carry;
  if (Of.Binds.empty())
    return;
  New.Kind = Operation::Assign;
  if (binds(Of, Of.Of->Terms[1]))
    std::swap(New.Key[0], New.Key[1]);
}

void Join::addMemory(Operation::KindType Kind, ArrayRef<VariableId> Key) {
  Operation &New = Ops.emplace_back(Kind);
  for (VariableId Var : Key)
    if (Var != Plan.Carried)
      New.Key.push_back(raw(Var));
  New.Memory = std::make_unique<RowTable>(New.Key.size());
}

void Join::addSteps(ArrayRef<const Step *> Steps, bool StopsEarly) {
  for (const Step *Each : Steps) {
    // A memory belongs before a loop, if a variable died since the last one.
    if (loops(*Each) && Each != Plan.Steps.begin()) {
      const Step *Previous = Each - 1, *Since = Previous;
      while (Since != Plan.Steps.begin() && !loops(*Since))
        --Since;
      if (Since != Plan.Steps.begin())
        --Since;
      if (std::any_of(Since, Previous, [&](const Step &Earlier) {
            return !std::ranges::includes(Previous->Live, Earlier.Live);
          }))
        addMemory(Operation::Distinct, Previous->Live);
    }
    Literal::KindType Kind = Each->Of->Kind;
    Operation &New =
        Ops.emplace_back(Kind == Literal::Atom      ? Operation::Match
                         : Kind == Literal::Negated ? Operation::Exclude
                                                    : Operation::Compare);
    New.StopsEarly = StopsEarly;
    if (Each->Of->isComparison())
      addComparison(*Each, New);
    else
      addAtom(*Each, New);
  }
}

/// Adds the steps that bind nothing of the head but the carried variable,
/// unless they are not worth gathering.
bool Join::addGathered(ArrayRef<const Step *> Tail) {
  SmallVector<const Step *> Inside, After;
  SmallVector<VariableId> Local, Key;
  for (const Step *Each : Tail) {
    for (VariableId Var : Each->Binds)
      if (Var != Plan.Carried)
        Local.push_back(Var);
    bool IsFilter = mentionsCarried(*Each) && none_of(Local, [&](VariableId V) {
                      return mentions(*Each->Of, V);
                    });
    (IsFilter ? After : Inside).push_back(Each);
  }
  auto *Source =
      find_if(Inside, [&](const Step *Each) { return mentionsCarried(*Each); });
  if (Source == Inside.end() || (*Source)->Of->Kind != Literal::Atom ||
      none_of(Inside, [&](const Step *Each) { return loops(*Each); }))
    return false;

  for (const Step *Each : Inside)
    for (const Term &Argument : Each->Of->Terms)
      if (Argument.isVariable() && !is_contained(Local, Argument.Var) &&
          !is_contained(Key, Argument.Var))
        Key.push_back(Argument.Var);
  addMemory(Operation::Gather, Key);
  addSteps(Inside, /*StopsEarly=*/false);
  CollectAt = Ops.size();
  Ops.emplace_back(Operation::Collect);
  addSteps(After, /*StopsEarly=*/false);
  return true;
}

void Join::addHead() {
  Operation &New = Ops.emplace_back(Operation::Emit);
  for (const Term &Each : Plan.Of->Head.Terms) {
    New.Key.push_back(slotOf(Each));
    HeadHasAny |= Each.Kind == Term::Any;
  }
}

Join::Join(const Program &Prog, const RulePlan &Plan,
           Table<RelationId, TupleRelation> &Relations)
    : Prog(Prog), Plan(Plan), Relations(Relations),
      Head(Relations[Plan.Of->Head.Relation]),
      Values(Plan.Of->Variables.size()) {
  SmallVector<const Step *> Steps;
  size_t HeadKnownAt = 0;
  for (const Step &Each : Plan.Steps) {
    Steps.push_back(&Each);
    if (any_of(Each.Binds, [&](VariableId Var) {
          return Var != Plan.Carried && mentions(Plan.Of->Head, Var);
        }))
      HeadKnownAt = Steps.size();
  }
  addSteps(ArrayRef(Steps).take_front(HeadKnownAt), /*StopsEarly=*/false);
  ArrayRef<const Step *> Tail = ArrayRef(Steps).drop_front(HeadKnownAt);
  if (Plan.Carried == VariableId::None || !addGathered(Tail))
    addSteps(Tail, /*StopsEarly=*/Plan.Carried == VariableId::None);
  addHead();
  for (Operation &Each : Ops)
    Each.KeyValues.resize(Each.Key.size());
}

//===----------------------------------------------------------------------===//
// Running the operations
//===----------------------------------------------------------------------===//

bool Join::intersect(Operation *Op, const ValueSet *Set, const ValueSet &With,
                     Operation *Next) {
  if (!Set)
    return !With.empty() && execute(Next, &With);
  Op->Scratch.assignIntersection(*Set, With);
  return !Op->Scratch.empty() && execute(Next, &Op->Scratch);
}

bool Join::match(Operation *Op, const ValueSet *Set) {
  const Value *Key = Op->Key.empty() ? nullptr : loadKey(Op);
  return Op->Rows->anyRow(Op->Index, Key, [&](uint32_t Row) {
    const Value *Stored = Op->Rows->key(Row);
    for (auto [Column, Where, Repeats] : Op->Fields) {
      if (Repeats && Values[Where] != Stored[Column])
        return false;
      Values[Where] = Stored[Column];
    }
    const ValueSet &Last = Op->Rows->values(Row);
    if (Op->Use == Operation::Carry)
      return intersect(Op, Set, Last, Op + 1) && Op->StopsEarly;
    if (Op->Use == Operation::Enumerate)
      return Last.any([&](Value Each) {
        Values[Op->Last] = Each;
        return execute(Op + 1, Set) && Op->StopsEarly;
      });
    return (Op->Use == Operation::Ignore || Last.contains(Values[Op->Last])) &&
           execute(Op + 1, Set) && Op->StopsEarly;
  });
}

bool Join::exclude(Operation *Op, const ValueSet *Set) {
  uint32_t Row = Op->Rows->find(loadKey(Op));
  if (Row == NoRow)
    return execute(Op + 1, Set);
  const ValueSet &Last = Op->Rows->values(Row);
  if (Op->Use != Operation::Carry)
    return Op->Use == Operation::Test && !Last.contains(Values[Op->Last]) &&
           execute(Op + 1, Set);
  Op->Scratch = *Set;
  Op->Scratch.subtract(Last);
  return !Op->Scratch.empty() && execute(Op + 1, &Op->Scratch);
}

bool Join::compare(Operation *Op, const ValueSet *Set) {
  const Literal &Test = *Op->Comparison;
  Value Left = Values[Op->Key[0]], Right = Values[Op->Key[1]];
  if (Op->Use != Operation::Carry)
    return Test.holds(Left, Right) && execute(Op + 1, Set);
  bool SetIsLeft = carries(Test.Terms[0]);
  Op->Scratch = *Set;
  if (Test.Kind == Literal::NotEqual)
    Op->Scratch.erase(SetIsLeft ? Right : Left);
  else if (SetIsLeft)
    Op->Scratch.keepBetween(0, Right + (Test.Kind == Literal::LessEqual));
  else
    Op->Scratch.keepBetween(Left + (Test.Kind == Literal::Less), MaxDomainSize);
  return !Op->Scratch.empty() && execute(Op + 1, &Op->Scratch);
}

bool Join::distinct(Operation *Op, const ValueSet *Set) {
  if (!Op->memoryPays())
    return execute(Op + 1, Set);
  uint32_t NumSeen = Op->Memory->size();
  uint32_t Row = Op->Memory->findOrAdd(loadKey(Op));
  Op->Hits += Row < NumSeen;
  if (!Set)
    return Row == NumSeen && execute(Op + 1, Set);
  ValueSet &Seen = Op->Memory->values(Row);
  Op->Scratch = *Set;
  Op->Scratch.subtract(Seen);
  Seen.merge(Op->Scratch);
  return !Op->Scratch.empty() && execute(Op + 1, &Op->Scratch);
}

bool Join::gather(Operation *Op, const ValueSet *Set) {
  Operation *After = &Ops[CollectAt + 1];
  const Value *Key = loadKey(Op);
  if (uint32_t Row = Op->Memory->find(Key); Row != NoRow) {
    ++Op->Hits;
    return intersect(Op, Set, Op->Memory->values(Row), After);
  }
  for (Operation *Inner = Op + 1; Inner != After; ++Inner)
    if (Inner->Memory) {
      Inner->Memory->clear();
      Inner->Hits = 0;
    }
  Collected.clear();
  execute(Op + 1, nullptr);
  Collected.settle();
  if (Op->memoryPays())
    (*Op->Memory)[Key] = Collected;
  return intersect(Op, Set, Collected, After);
}

void Join::emitProduct(const ValueSet *Set) {
  if (Failure)
    return;
  const Literal &Atom = Plan.Of->Head;
  SmallVector<Range, 4> Row;
  for (auto [Column, Each] : enumerate(Ops.back().KeyValues))
    Row.push_back(Atom.Terms[Column].Kind == Term::Any
                      ? Range{0, Prog.domainOf(Atom.Relation, Column).Size - 1}
                      : Range{Each, Each});
  if (Error Failed = Head.addProduct(Row, Set))
    Failure = toString(std::move(Failed));
}

bool Join::execute(Operation *Op, const ValueSet *Set) {
  switch (Op->Kind) {
  case Operation::Match:
    return match(Op, Set);
  case Operation::Exclude:
    return exclude(Op, Set);
  case Operation::Compare:
    return compare(Op, Set);
  case Operation::Assign: {
    // The two sides may be of different domains.
    DomainId Within = Plan.Of->Variables[VariableId(Op->Key[0])].Domain;
    Values[Op->Key[0]] = Values[Op->Key[1]];
    return Values[Op->Key[0]] < Prog.Domains[Within].Size &&
           execute(Op + 1, Set);
  }
  case Operation::Distinct:
    return distinct(Op, Set);
  case Operation::Gather:
    return gather(Op, Set);
  case Operation::Collect:
    Collected.add(*Set);
    return true;
  case Operation::Emit: {
    const Value *Row = loadKey(Op);
    if (HeadHasAny)
      emitProduct(Set);
    else if (Set)
      Head.pending(Row).add(*Set);
    else
      Head.pending(Row).insert(Op->KeyValues.back());
    return true;
  }
  }
  llvm_unreachable("unknown operation");
}

Error Join::run() {
  execute(Ops.data(), nullptr);
  return Failure ? errorAt(Prog.Sources, Plan.Of->Head.Place, *Failure)
                 : Error::success();
}

Error join(const Program &Prog, const RulePlan &Plan,
           Table<RelationId, TupleRelation> &Relations) {
  return Join(Prog, Plan, Relations).run();
}

} // namespace pta::datalog
