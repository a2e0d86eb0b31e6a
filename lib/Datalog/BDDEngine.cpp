//===- BDDEngine.cpp - Relations as binary decision diagrams --------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// A relation is the characteristic function of its tuples, over its columns'
/// slots. A rule is a chain of relational products over its variables' slots.
///
/// Invariant: no relation holds a value outside its domain, so a negation or a
/// comparison, which only removes bindings, need not know the domains' sizes.
///
/// The planner is told sizes in which a domain of contexts has two elements.
/// Its values come in ranges that cost next to nothing, and to avoid a relation
/// of 10^17 tuples the planner would pick joins that are truly large.
//===----------------------------------------------------------------------===//

#include "pta/Datalog/BDDEngine.h"
#include "BDDAlgebra.h"
#include <cmath>

using namespace llvm;

namespace pta::datalog {
namespace {

/// How many values addRows() gathers before it makes a diagram of them.
constexpr size_t RowBatch = 1 << 22;

/// A larger domain is taken to number contexts, as is one that is shifted.
constexpr Value MostListed = 1 << 24;
constexpr double NominalContexts = 2;

struct Stored {
  BDD Full, Delta;
  BDD Outline; ///< Full without its contexts, if it has any.
  double FullSize = 0, DeltaSize = 0;
  /// Pending diagrams, each the union of 2^i additions, so that a small one is
  /// not merged into a large one each time.
  SmallVector<BDD, 4> Pending;
  std::vector<Value> PendingRows;
  /// How often Full has grown, and what it gained the last time.
  unsigned Version = 0;
  BDD Gained;
  std::vector<BDD> History; ///< The Delta of each promotion.
};

/// The bindings for which an atom holds in Full, as of some version.
struct View {
  BDD Bindings;
  unsigned Version = 0;
};

/// The bindings after some steps of a rule, which read no Delta.
struct Prefix {
  BDD Bindings;
  uint64_t VersionSum = ~0ULL;
};

using Assignment = Table<VariableId, SlotId>;

/// What is kept between the runs of one rule with one order of steps.
struct Prepared {
  Assignment Slots;
  std::vector<Prefix> Prefixes;
};

class BuDDyEngine final : public BDDEngine {
public:
  BuDDyEngine(const Program &Prog, Layout Places, std::unique_ptr<Package> P)
      : Prog(Prog), Where(std::move(Places)), BDDs(std::move(P)),
        Sets(*BDDs, Where), Relations(Prog.Relations.size()),
        StratumOf(Prog.Rules.size()) {
    for (const Stratum &S : Prog.Strata)
      for (RuleId Id : S.Rules)
        StratumOf[Id] = &S;
    for (const Domain &D : Prog.Domains)
      IsContext.push_back(D.Size > MostListed);
  }

  Error addRows(RelationId Id, ArrayRef<Value> Rows) override {
    append_range(Relations[Id].PendingRows, Rows);
    if (Relations[Id].PendingRows.size() >= RowBatch)
      flushRows(Id);
    return BDDs->status();
  }

  Error addProduct(RelationId Id, ArrayRef<Range> Row) override {
    return addPending(Id, product(Id, Row, {}));
  }

  Error addShifted(RelationId Id, ArrayRef<Range> Row, unsigned From,
                   unsigned To) override {
    assert(From != To &&
           Row[From].Last - Row[From].First == Row[To].Last - Row[To].First);
    for (unsigned Column : {From, To})
      IsContext[Prog.Relations[Id].Attributes[Column].Domain] = true;
    BDD Pairs =
        Sets.shifted(Where.Columns[Id][From], Row[From], Where.Columns[Id][To],
                     Row[To].First - Row[From].First);
    return addPending(Id, BDDs->intersect(Pairs, product(Id, Row, {From, To})));
  }

  Error addDiagram(RelationId Id, const Diagram &Tuples) override {
    return addPending(Id, Sets.import(Id, Tuples));
  }

  Error run(const RulePlan &Plan) override;
  Expected<bool> promote(RelationId Id) override;

  double estimate(RelationId Id, Part Which) override {
    const Stored &R = Relations[Id];
    return Which == Part::Full ? R.FullSize : R.DeltaSize;
  }

  std::optional<double> estimateKeys(RelationId Id, uint64_t Columns) override {
    double Keys = 1;
    for (auto [Column, A] : enumerate(Prog.Relations[Id].Attributes))
      if (Columns >> Column & 1)
        Keys *=
            IsContext[A.Domain] ? NominalContexts : Prog.Domains[A.Domain].Size;
    return Keys;
  }

  APInt count(RelationId Id) override { return diagram(Id).count(); }

  void scan(RelationId Id, Pattern Wanted, TupleVisitor Visit) override {
    for (auto [Column, Number] : enumerate(Wanted))
      if (Number && *Number >= Prog.domainOf(Id, Column).Size)
        return;
    Sets.copy(Id, Relations[Id].Full, Wanted).scan(Visit);
  }

  Diagram diagram(RelationId Id) override {
    return Sets.copy(Id, Relations[Id].Full);
  }

  void keepHistory() override { KeepsHistory = true; }

  unsigned ageOf(RelationId Id, ArrayRef<Value> Row) override {
    SmallVector<std::optional<Value>, 4> Wanted(Row.begin(), Row.end());
    const std::vector<BDD> &History = Relations[Id].History;
    auto Holds = [&](const BDD &Added) {
      return !Added.empty() &&
             Sets.copy(Id, Added, Wanted).Root != Diagram::False;
    };
    return find_if(History, Holds) - History.begin();
  }

  bool isExhausted() const override { return BDDs->isExhausted(); }

private:
  void merge(RelationId Id, BDD Tuples);
  Error addPending(RelationId Id, BDD Tuples) {
    merge(Id, std::move(Tuples));
    return BDDs->status();
  }
  void flushRows(RelationId Id);
  void measureDelta(RelationId Id);
  BDD product(RelationId Id, ArrayRef<Range> Row, ArrayRef<unsigned> Except);

  BDD match(const Literal &Atom, BDD Tuples, const Assignment &Slots);
  BDD read(const Step &S, const Assignment &Slots);
  BDD apply(const Step &S, const BDD &Bindings, ArrayRef<VariableId> Live,
            const Rule &Of, const Assignment &Slots);
  BDD conclude(const Literal &Head, BDD Bindings, const Assignment &Slots);
  Prepared &prepare(const RulePlan &Plan);

  const Program &Prog;
  Layout Where;
  std::unique_ptr<Package> BDDs;
  Algebra Sets;
  Table<RelationId, Stored> Relations;
  Table<RuleId, const Stratum *> StratumOf;
  Table<DomainId, char> IsContext;
  bool KeepsHistory = false;

  // What is hoisted out of the current stratum's loop.
  const Stratum *Current = nullptr;
  std::map<SmallVector<uint64_t, 8>, View> Views;
  std::map<SmallVector<const Literal *, 8>, Prepared> Preparations;
};

} // namespace

void BuDDyEngine::merge(RelationId Id, BDD Tuples) {
  for (BDD &Held : Relations[Id].Pending) {
    if (Tuples.empty() || Held.empty()) {
      Held = BDDs->unite(Held, Tuples);
      return;
    }
    Tuples = BDDs->unite(std::exchange(Held, BDD()), Tuples);
  }
  Relations[Id].Pending.push_back(std::move(Tuples));
}

void BuDDyEngine::flushRows(RelationId Id) {
  std::vector<Value> Rows = std::exchange(Relations[Id].PendingRows, {});
  if (!Rows.empty())
    merge(Id, Sets.import(Id, Diagram::fromRows(Where.levelsOf(Id), Rows)));
}

BDD BuDDyEngine::product(RelationId Id, ArrayRef<Range> Row,
                         ArrayRef<unsigned> Except) {
  BDD Result = BDD::all();
  for (auto [Column, In] : enumerate(Where.Columns[Id]))
    if (!is_contained(Except, Column))
      Result = BDDs->intersect(Result, Sets.range(In, Row[Column]));
  return Result;
}

void BuDDyEngine::measureDelta(RelationId Id) {
  SmallVector<SlotId, 4> Contexts;
  SmallVector<std::optional<Value>, 4> Zeros;
  for (SlotId In : Where.Columns[Id]) {
    Zeros.emplace_back();
    if (IsContext[Where.Slots[In].Name.Domain]) {
      Contexts.push_back(In);
      Zeros.back() = 0;
    }
  }
  auto SizeOf = [&](const BDD &Outline) {
    return Sets.copy(Id, Outline, Zeros).estimate() *
           std::pow(NominalContexts, Contexts.size());
  };
  Stored &R = Relations[Id];
  BDD Outline = BDDs->join(R.Delta, BDD::all(), Sets.variables(Contexts));
  R.DeltaSize = SizeOf(Outline);
  if (Contexts.empty()) {
    R.FullSize += R.DeltaSize;
    return;
  }
  R.FullSize += SizeOf(BDDs->subtract(Outline, R.Outline));
  R.Outline = BDDs->unite(R.Outline, Outline);
}

Expected<bool> BuDDyEngine::promote(RelationId Id) {
  flushRows(Id);
  Stored &R = Relations[Id];
  BDD Pending;
  for (const BDD &Held : R.Pending)
    Pending = BDDs->unite(Pending, Held);
  R.Pending.clear();
  R.Delta = BDDs->subtract(Pending, R.Full);
  R.DeltaSize = 0;
  if (!R.Delta.empty()) {
    measureDelta(Id);
    R.Full = BDDs->unite(R.Full, R.Delta);
    R.Gained = R.Delta;
    ++R.Version;
  }
  if (KeepsHistory)
    R.History.push_back(R.Delta);
  if (Error Failed = BDDs->status())
    return Failed;
  return !R.Delta.empty();
}

/// The first column in which the variable of \p Column occurs.
static unsigned firstOccurrence(const Literal &Atom, unsigned Column) {
  auto IsSame = [&](const Term &T) {
    return T.isVariable() && T.Var == Atom.Terms[Column].Var;
  };
  return find_if(Atom.Terms, IsSame) - Atom.Terms.begin();
}

/// The bindings of the atom's variables that make it one of \p Tuples.
BDD BuDDyEngine::match(const Literal &Atom, BDD Tuples,
                       const Assignment &Slots) {
  ArrayRef<SlotId> Columns = Where.Columns[Atom.Relation];
  BDD Constants = BDD::all();
  SmallVector<SlotId, 4> Dropped;
  Moves Renamed;
  for (auto [Column, T, In] : enumerate(Atom.Terms, Columns)) {
    if (T.isVariable()) {
      SlotId First = Columns[firstOccurrence(Atom, Column)];
      if (First == In) {
        Renamed.emplace_back(In, Slots[T.Var]);
        continue;
      }
      Tuples = Sets.select(Tuples, Literal::Equal, {First}, {In});
    } else if (T.Kind == Term::Constant) {
      Constants =
          BDDs->intersect(Constants, Sets.range(In, {T.Number, T.Number}));
    }
    Dropped.push_back(In);
  }
  return Sets.rename(BDDs->join(Tuples, Constants, Sets.variables(Dropped)),
                     Renamed);
}

/// Atoms of one shape share a view, and only new tuples are renamed into it.
BDD BuDDyEngine::read(const Step &S, const Assignment &Slots) {
  const Literal &Atom = *S.Of;
  const Stored &R = Relations[Atom.Relation];
  if (S.Reads == Part::Delta)
    return match(Atom, R.Delta, Slots);

  SmallVector<uint64_t, 8> Shape = {raw(Atom.Relation)};
  bool IsPlain = true;
  for (auto [T, In] : zip(Atom.Terms, Where.Columns[Atom.Relation])) {
    Shape.append({T.Kind, T.isVariable() ? raw(Slots[T.Var]) : T.Number});
    IsPlain &= T.isVariable() && Slots[T.Var] == In;
  }
  if (IsPlain)
    return R.Full;
  View &Kept = Views[Shape];
  if (Kept.Version + 1 == R.Version)
    Kept.Bindings = BDDs->unite(Kept.Bindings, match(Atom, R.Gained, Slots));
  else if (Kept.Version != R.Version)
    Kept.Bindings = match(Atom, R.Full, Slots);
  Kept.Version = R.Version;
  return Kept.Bindings;
}

/// Extends \p Bindings, which are of the variables \p Live, by one step.
BDD BuDDyEngine::apply(const Step &S, const BDD &Bindings,
                       ArrayRef<VariableId> Live, const Rule &Of,
                       const Assignment &Slots) {
  SmallVector<SlotId, 4> Dying;
  for (VariableId Var : concat<const VariableId>(Live, ArrayRef(S.Binds)))
    if (!is_contained(S.Live, Var))
      Dying.push_back(Slots[Var]);
  BDD Dropped = Sets.variables(Dying);

  if (S.Of->Kind == Literal::Atom)
    return BDDs->join(Bindings, read(S, Slots), Dropped);
  if (S.Of->Kind == Literal::Negated)
    return BDDs->join(BDDs->subtract(Bindings, read(S, Slots)), BDD::all(),
                      Dropped);

  auto Side = [&](const Term &T) {
    return T.isVariable() ? Operand{Slots[T.Var]}
                          : Operand{SlotId::None, T.Number};
  };
  BDD Inside = BDD::all();
  for (VariableId Var : S.Binds)
    Inside = Sets.range(Slots[Var],
                        {0, Prog.Domains[Of.Variables[Var].Domain].Size - 1});
  return BDDs->join(Sets.select(Bindings, S.Of->Kind, Side(S.Of->Terms[0]),
                                Side(S.Of->Terms[1])),
                    Inside, Dropped);
}

/// The tuples that the head makes of the bindings of its variables.
BDD BuDDyEngine::conclude(const Literal &Head, BDD Bindings,
                          const Assignment &Slots) {
  ArrayRef<SlotId> Columns = Where.Columns[Head.Relation];
  Moves Renamed;
  for (auto [Column, T, In] : enumerate(Head.Terms, Columns))
    if (T.isVariable() && firstOccurrence(Head, Column) == Column)
      Renamed.emplace_back(Slots[T.Var], In);
  BDD Tuples = Sets.rename(Bindings, Renamed);

  for (auto [Column, T, In] : enumerate(Head.Terms, Columns)) {
    if (!T.isVariable()) {
      Range Values =
          T.Kind == Term::Constant
              ? Range{T.Number, T.Number}
              : Range{0, Prog.domainOf(Head.Relation, Column).Size - 1};
      Tuples = BDDs->intersect(Tuples, Sets.range(In, Values));
    } else if (SlotId First = Columns[firstOccurrence(Head, Column)];
               First != In) {
      Tuples = Sets.select(Tuples, Literal::Equal, {First}, {In});
    }
  }
  return Tuples;
}

Prepared &BuDDyEngine::prepare(const RulePlan &Plan) {
  if (std::exchange(Current, StratumOf[Plan.Id]) != StratumOf[Plan.Id]) {
    Views.clear();
    Preparations.clear();
  }
  SmallVector<const Literal *, 8> Order = {&Plan.Of->Head};
  for (const Step &S : Plan.Steps)
    Order.push_back(S.Of);
  auto [Entry, IsNew] = Preparations.try_emplace(Order);
  if (IsNew)
    Entry->second = {assignSlots(Where, Plan, *Current),
                     std::vector<Prefix>(Plan.Steps.size())};
  return Entry->second;
}

Error BuDDyEngine::run(const RulePlan &Plan) {
  Prepared &Kept = prepare(Plan);
  BDD Bindings = BDD::all();
  ArrayRef<VariableId> Live;
  uint64_t VersionSum = 0;
  bool ReadsDelta = false;
  for (auto [S, Known] : zip(Plan.Steps, Kept.Prefixes)) {
    ReadsDelta |= S.Reads == Part::Delta;
    if (!S.Of->isComparison())
      VersionSum += Relations[S.Of->Relation].Version;
    if (!ReadsDelta && Known.VersionSum == VersionSum)
      Bindings = Known.Bindings;
    else
      Bindings = apply(S, Bindings, Live, *Plan.Of, Kept.Slots);
    if (!ReadsDelta)
      Known = {Bindings, VersionSum};
    if (Bindings.empty())
      return BDDs->status();
    Live = S.Live;
  }
  const Literal &Head = Plan.Of->Head;
  return addPending(Head.Relation, conclude(Head, Bindings, Kept.Slots));
}

Expected<std::unique_ptr<BDDEngine>> makeBDDEngine(const Program &Prog,
                                                   const BDDOptions &Opts) {
  Layout Where(Prog);
  auto BDDs = Package::start(Where.LevelCount, Prog.Hints, Opts);
  if (!BDDs)
    return BDDs.takeError();
  if (Error Failed = (*BDDs)->status())
    return Failed;
  return std::make_unique<BuDDyEngine>(Prog, std::move(Where),
                                       std::move(*BDDs));
}

} // namespace pta::datalog
