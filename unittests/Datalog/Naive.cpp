//===- Naive.cpp - Datalog by its definition ------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Naive.h"
#include "pta/Datalog/Parser.h"

using namespace llvm;

namespace pta::datalog {
namespace {

using Bindings = Table<VariableId, std::optional<Value>>;

std::optional<Value> valueOf(const Term &T, const Bindings &Known) {
  return T.isVariable() ? Known[T.Var] : T.Number;
}

std::optional<Bindings> unify(const Literal &Atom, ArrayRef<Value> Row,
                              Bindings Known) {
  for (auto [T, Number] : zip(Atom.Terms, Row)) {
    if (T.Kind == Term::Any)
      continue;
    if (valueOf(T, Known).value_or(Number) != Number)
      return std::nullopt;
    if (T.isVariable())
      Known[T.Var] = Number;
  }
  return Known;
}

/// Binds the variables that only equations give values, and checks the rest.
bool passesTests(const Program &Prog, const Rule &R, const Model &Facts,
                 Bindings &Known) {
  for (size_t Round = 0; Round < R.Body.size(); ++Round)
    for (const Literal &L : R.Body)
      for (unsigned Side : {0, 1})
        if (L.Kind == Literal::Equal && !valueOf(L.Terms[Side], Known))
          Known[L.Terms[Side].Var] = valueOf(L.Terms[1 - Side], Known);
  for (auto [V, Number] : zip(R.Variables, Known))
    if (*Number >= Prog.Domains[V.Domain].Size)
      return false;
  return all_of(R.Body, [&](const Literal &L) {
    if (L.isComparison())
      return L.holds(*valueOf(L.Terms[0], Known), *valueOf(L.Terms[1], Known));
    return L.Kind == Literal::Atom ||
           none_of(Facts[L.Relation], [&](const std::vector<Value> &Row) {
             return unify(L, Row, Known).has_value();
           });
  });
}

void conclude(const Program &Prog, const Literal &Head, const Bindings &Known,
              std::vector<Value> Row, Rows &Derived) {
  if (Row.size() == Head.Terms.size())
    return Derived.push_back(Row);
  const Term &T = Head.Terms[Row.size()];
  Value First = T.Kind == Term::Any ? 0 : *valueOf(T, Known);
  Value End = T.Kind == Term::Any
                  ? Prog.domainOf(Head.Relation, Row.size()).Size
                  : First + 1;
  for (Row.push_back(First); Row.back() < End; ++Row.back())
    conclude(Prog, Head, Known, Row, Derived);
}

void derive(const Program &Prog, const Rule &R, const Model &Facts,
            ArrayRef<Literal> Rest, Bindings Known, Rows &Derived) {
  if (Rest.empty()) {
    if (passesTests(Prog, R, Facts, Known))
      conclude(Prog, R.Head, Known, {}, Derived);
    return;
  }
  if (Rest.front().Kind != Literal::Atom)
    return derive(Prog, R, Facts, Rest.drop_front(), Known, Derived);
  for (const std::vector<Value> &Row : Facts[Rest.front().Relation])
    if (std::optional<Bindings> More = unify(Rest.front(), Row, Known))
      derive(Prog, R, Facts, Rest.drop_front(), *More, Derived);
}

} // namespace

Model evaluateNaively(const Program &Prog, Model Facts) {
  Table<RelationId, size_t> Height(Prog.Relations.size());
  for (size_t Round = 0; Round < Height.size(); ++Round)
    for (const Rule &R : Prog.Rules)
      for (const Literal &L : R.Body)
        if (!L.isComparison())
          Height[R.Head.Relation] =
              std::max(Height[R.Head.Relation],
                       Height[L.Relation] + (L.Kind == Literal::Negated));

  for (size_t Current = 0; Current < Height.size(); ++Current)
    for (bool Changed = true; std::exchange(Changed, false);)
      for (const Rule &R : Prog.Rules) {
        if (Height[R.Head.Relation] != Current)
          continue;
        Rows Derived;
        derive(Prog, R, Facts, R.Body, Bindings(R.Variables.size()), Derived);
        for (const std::vector<Value> &Row : Derived)
          Changed |= Facts[R.Head.Relation].insert(Row).second;
      }
  return Facts;
}

Rows rowsOf(const Program &Prog, Engine &Store, RelationId Id, Pattern Wanted) {
  SmallVector<std::optional<Value>, 4> Columns(Wanted);
  Columns.resize(Prog.Relations[Id].arity());
  Rows Result;
  Store.scan(Id, Columns, [&](ArrayRef<Value> Row) {
    Result.push_back(Row.vec());
    return true;
  });
  return Result;
}

Program parseValid(StringRef Text) {
  return ExitOnError()(parseProgram(MemoryBuffer::getMemBufferCopy(Text)));
}

} // namespace pta::datalog
