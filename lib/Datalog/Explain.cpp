//===- Explain.cpp - Why a tuple holds ------------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Evaluation records no proofs, only the round in which each tuple came: its
/// age. A tuple of age 0 is an input. Any other has an instance of a rule in
/// which the atoms of its own stratum all came earlier, and a search finds it.
/// Ages fall along every branch, so the tree is finite (Zhao, Subotic and
/// Scholz, TOPLAS 2020).
//===----------------------------------------------------------------------===//

#include "pta/Datalog/Print.h"
#include "llvm/ADT/StringSet.h"

using namespace llvm;

namespace pta::datalog {
namespace {

using Fields = SmallVector<std::optional<Value>, 4>;

/// Searches for an instance of one rule.
class Instance {
public:
  Instance(const Program &Prog, Engine &Store, const Stratum &Within,
           const Rule &Of, unsigned Age)
      : Prog(Prog), Store(Store), Within(Within), Of(Of), Age(Age),
        Values(Of.Variables.size()), Chosen(Of.Body.size()) {}

  bool derives(ArrayRef<Value> Head) { return unify(Of.Head, Head) && solve(); }
  /// After derives() has succeeded, the values in a literal of the body.
  const Fields &chosen(size_t Position) const { return Chosen[Position]; }

private:
  Fields valuesOf(const Literal &Each) const;
  bool unify(const Literal &Each, ArrayRef<Value> Row);
  std::optional<size_t> nextLiteral() const;
  bool solve();
  bool solveWith(size_t Position, ArrayRef<Value> Row);

  const Program &Prog;
  Engine &Store;
  const Stratum &Within;
  const Rule &Of;
  unsigned Age;
  Fields Values;
  std::vector<Fields> Chosen; ///< Empty for a literal that is not solved.
};

/// A line of the tree: a tuple to derive, or else a condition that holds.
struct Line {
  size_t Depth = 0;
  std::string Text;
  std::optional<Fact> Goal;
};

} // namespace

static bool hasMatch(Engine &Store, RelationId Id, Pattern Wanted) {
  bool Found = false;
  Store.scan(Id, Wanted, [&](ArrayRef<Value>) { return !(Found = true); });
  return Found;
}

Fields Instance::valuesOf(const Literal &Each) const {
  Fields Result;
  for (const Term &Argument : Each.Terms)
    Result.push_back(Argument.Kind == Term::Constant ? Argument.Number
                     : Argument.isVariable()         ? Values[raw(Argument.Var)]
                                                     : std::nullopt);
  return Result;
}

bool Instance::unify(const Literal &Each, ArrayRef<Value> Row) {
  for (auto [Argument, Field] : zip(Each.Terms, Row)) {
    if (Argument.Kind == Term::Constant && Argument.Number != Field)
      return false;
    if (!Argument.isVariable())
      continue;
    std::optional<Value> &Known = Values[raw(Argument.Var)];
    if (Known.value_or(Field) != Field ||
        Field >= Prog.Domains[Of.Variables[Argument.Var].Domain].Size)
      return false;
    Known = Field;
  }
  return true;
}

/// A test that is ready, or else the atom that should have the fewest matches.
std::optional<size_t> Instance::nextLiteral() const {
  std::optional<size_t> Best;
  double Fewest = 0;
  for (auto [Position, Each] : enumerate(Of.Body)) {
    if (!Chosen[Position].empty())
      continue;
    size_t NumUnknown = count_if(Each.Terms, [&](const Term &Argument) {
      return Argument.isVariable() && !Values[raw(Argument.Var)];
    });
    if (NumUnknown <= (Each.Kind == Literal::Equal))
      return Position;
    if (Each.Kind != Literal::Atom)
      continue;
    double Matches = Store.estimate(Each.Relation, Part::Full);
    for (auto [Column, Field] : enumerate(valuesOf(Each)))
      if (Field)
        Matches /= std::max<double>(
            1, Store.estimateKeys(Each.Relation, uint64_t(1) << Column)
                   .value_or(Prog.domainOf(Each.Relation, Column).Size));
    if (!Best || Matches < Fewest)
      std::tie(Best, Fewest) = std::pair(Position, Matches);
  }
  return Best;
}

bool Instance::solveWith(size_t Position, ArrayRef<Value> Row) {
  Fields Before = Values;
  Chosen[Position].assign(Row.begin(), Row.end());
  if (unify(Of.Body[Position], Row) && solve())
    return true;
  Chosen[Position].clear();
  Values = std::move(Before);
  return false;
}

bool Instance::solve() {
  std::optional<size_t> Position = nextLiteral();
  if (!Position)
    return true;
  const Literal &Next = Of.Body[*Position];
  Fields Known = valuesOf(Next);
  if (Next.isComparison()) {
    Value Left = Known[0] ? *Known[0] : *Known[1];
    Value Right = Known[1].value_or(Left);
    return Next.holds(Left, Right) && solveWith(*Position, {Left, Right});
  }
  if (Next.Kind == Literal::Negated) {
    Chosen[*Position] = Known;
    if (!hasMatch(Store, Next.Relation, Known) && solve())
      return true;
    Chosen[*Position].clear();
    return false;
  }
  bool IsRecursive = is_contained(Within.Relations, Next.Relation);
  // If the atom binds nothing, its other matches would fail alike.
  bool Binds = any_of(Next.Terms, [&](const Term &Each) {
    return Each.isVariable() && !Values[raw(Each.Var)];
  });
  bool Solved = false;
  Store.scan(Next.Relation, Known, [&](ArrayRef<Value> Row) {
    if (IsRecursive && Store.ageOf(Next.Relation, Row) >= Age)
      return true;
    Solved = solveWith(*Position, Row);
    return !Solved && Binds;
  });
  return Solved;
}

static Line describe(const Program &Prog, const Rule &Of, const Literal &Each,
                     const Fields &Row, size_t Depth) {
  Line Result = {Depth, {}, {}};
  raw_string_ostream Out(Result.Text);
  if (Each.isComparison()) {
    constexpr const char *Operators[] = {" = ", " != ", " < ", " <= "};
    auto PrintSide = [&](unsigned Side) {
      const Term &Typed =
          Each.Terms[Each.Terms[Side].isVariable() ? Side : !Side];
      printValue(Prog.Domains[Of.Variables[Typed.Var].Domain], *Row[Side], Out);
    };
    PrintSide(0);
    Out << Operators[Each.Kind - Literal::Equal];
    PrintSide(1);
    return Result;
  }
  if (Each.Kind == Literal::Negated) {
    Out << '!';
  } else {
    Result.Goal = {Each.Relation, {}};
    for (std::optional<Value> Field : Row)
      Result.Goal->Values.push_back(*Field);
  }
  printAtom(Prog, Each.Relation, Row, Out);
  return Result;
}

/// Prints the rule that derives the goal of \p Derived, and pushes its body.
static void expand(const Program &Prog, Engine &Store, const Line &Derived,
                   unsigned Age, std::vector<Line> &Stack, raw_ostream &Out) {
  const Fact &Goal = *Derived.Goal;
  const Stratum &Within = *find_if(Prog.Strata, [&](const Stratum &Each) {
    return is_contained(Each.Relations, Goal.Relation);
  });
  for (RuleId Id : Within.Rules) {
    const Rule &Each = Prog.Rules[Id];
    if (Each.Head.Relation != Goal.Relation)
      continue;
    Instance Found(Prog, Store, Within, Each, Age);
    if (!Found.derives(Goal.Values))
      continue;
    Out << (Each.Body.empty() ? "  fact at " : "  by the rule at ")
        << describePlace(Prog.Sources, Each.Head.Place);
    for (size_t Position : reverse(seq(Each.Body.size())))
      Stack.push_back(describe(Prog, Each, Each.Body[Position],
                               Found.chosen(Position), Derived.Depth + 1));
    return;
  }
  llvm_unreachable("a tuple came from no rule");
}

bool explain(const Program &Prog, Engine &Store, const Fact &Goal,
             raw_ostream &Out) {
  // Deeper lines state their depth, so that the output stays linear.
  constexpr size_t MaxIndented = 30;
  Fields Row(Goal.Values.begin(), Goal.Values.end());
  Line Root = {0, {}, Goal};
  raw_string_ostream Text(Root.Text);
  printAtom(Prog, Goal.Relation, Row, Text);
  if (!hasMatch(Store, Goal.Relation, Row)) {
    Out << Root.Text << " does not hold\n";
    return false;
  }

  Table<RelationId, StringSet<>> Shown(Prog.Relations.size());
  for (std::vector<Line> Stack = {Root}; !Stack.empty(); Out << '\n') {
    Line Next = std::move(Stack.back());
    Stack.pop_back();
    Out.indent(2 * std::min(Next.Depth, MaxIndented));
    if (Next.Depth > MaxIndented)
      Out << '[' << Next.Depth << "] ";
    Out << Next.Text;
    if (!Next.Goal)
      continue;
    const auto &[Id, Values] = *Next.Goal;
    // Two elements may have one name, so the text would not do as a key.
    StringRef Key(reinterpret_cast<const char *>(Values.data()),
                  Values.size_in_bytes());
    if (unsigned Age = Store.ageOf(Id, Values); Age == 0)
      Out << "  input";
    else if (!Shown[Id].insert(Key).second)
      Out << "  as above";
    else
      expand(Prog, Store, Next, Age, Stack, Out);
  }
  return true;
}

} // namespace pta::datalog
