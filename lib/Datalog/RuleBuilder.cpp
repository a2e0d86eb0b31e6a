//===- RuleBuilder.cpp - Resolves and checks one rule ---------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Variables take their domains from declared relations, then from comparisons.
/// A relation with no declaration takes its domains from those variables.
//===----------------------------------------------------------------------===//

#include "ProgramBuilder.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace pta::datalog {

static bool isVariable(Token Written) {
  return Written.Kind == Token::Word && Written.Text != "_";
}

class ProgramBuilder::RuleBuilder {
public:
  RuleBuilder(ProgramBuilder &Outer, const LiteralSyntax &Head,
              ArrayRef<LiteralSyntax> Body)
      : Outer(Outer), Prog(Outer.Prog), Head(Head), Body(Body) {}

  Error build();

private:
  VariableId variable(Token Name);
  DomainId domainOf(Token Written) {
    return isVariable(Written) ? New.Variables[variable(Written)].Domain
                               : DomainId::None;
  }
  Error typeAtom(const LiteralSyntax &Atom);
  void typeComparisons();
  Error introduceRelation(const LiteralSyntax &Atom);
  Error resolve(const LiteralSyntax &Written, Literal &Into, bool &Exists);
  Error checkComparison(const LiteralSyntax &Written);
  Error ensureSafety();

  ProgramBuilder &Outer;
  Program &Prog;
  const LiteralSyntax &Head;
  ArrayRef<LiteralSyntax> Body;
  Rule New;
  StringMap<VariableId> Ids;
  Table<VariableId, SMLoc> FirstUse;
};

VariableId ProgramBuilder::RuleBuilder::variable(Token Name) {
  auto [Entry, IsNew] = Ids.try_emplace(Name.Text);
  if (IsNew) {
    Entry->second = New.Variables.add({Name.Text.str(), DomainId::None});
    FirstUse.add(Name.place());
  }
  return Entry->second;
}

Error ProgramBuilder::RuleBuilder::typeAtom(const LiteralSyntax &Atom) {
  // A head with no declaration is the program's own, whatever is provided.
  if (&Atom == &Head && !Outer.RelationIds.contains(Atom.Name.Text))
    return Error::success();
  Expected<RelationId> Id = Outer.findRelation(Atom.Name);
  if (!Id || *Id == RelationId::None)
    return Id.takeError();
  const Relation &Of = Prog.Relations[*Id];
  if (Error Failed = checkArity(Prog.Sources, Atom, Of))
    return Failed;
  for (auto [Written, Column] : zip(Atom.Terms, Of.Attributes)) {
    if (!isVariable(Written))
      continue;
    DomainId &Known = New.Variables[variable(Written)].Domain;
    if (Known != DomainId::None && Known != Column.Domain)
      return Outer.fail(Written.place(),
                        "variable '" + Written.Text + "' is of domain " +
                            Prog.Domains[Known].Name + ", but attribute '" +
                            Column.Name + "' of '" + Of.Name +
                            "' is of domain " +
                            Prog.Domains[Column.Domain].Name);
    Known = Column.Domain;
  }
  return Error::success();
}

void ProgramBuilder::RuleBuilder::typeComparisons() {
  for (bool Changed = true; std::exchange(Changed, false);)
    for (const LiteralSyntax &Each : Body) {
      if (Each.isAtom() || Each.Name.Text == "=>")
        continue;
      for (unsigned Side : {0, 1}) {
        Token To = Each.Terms[Side];
        DomainId From = domainOf(Each.Terms[1 - Side]);
        if (isVariable(To) && domainOf(To) == DomainId::None &&
            From != DomainId::None) {
          New.Variables[variable(To)].Domain = From;
          Changed = true;
        }
      }
    }
}

Error ProgramBuilder::RuleBuilder::introduceRelation(
    const LiteralSyntax &Atom) {
  if (Outer.RelationIds.contains(Atom.Name.Text))
    return typeAtom(Atom);
  Relation Implicit;
  Implicit.Name = Atom.Name.Text;
  Implicit.Place = Atom.Name.place();
  for (Token Written : Atom.Terms) {
    if (Outer.Strict || domainOf(Written) == DomainId::None)
      return Outer.fail(Implicit.Place, "unknown relation '" + Implicit.Name +
                                            "'; declare it before this rule");
    Implicit.Attributes.push_back({Written.Text.str(), domainOf(Written), {}});
  }
  Outer.Undefined.push_back(RelationId(Prog.Relations.size()));
  return Outer.declareRelation(std::move(Implicit));
}

Error ProgramBuilder::RuleBuilder::checkComparison(
    const LiteralSyntax &Written) {
  bool NeedsVariables = Written.Name.Text == "=>";
  for (Token Side : Written.Terms) {
    if (Side.Text == "_" || Side.Text == "*" ||
        (NeedsVariables && !isVariable(Side)))
      return Outer.fail(Side.place(), "expected a variable");
    if (isVariable(Side) && domainOf(Side) == DomainId::None)
      return Outer.fail(Side.place(), "the rule is unsafe: variable '" +
                                          Side.Text + "' is in no atom");
  }
  if (none_of(Written.Terms, isVariable))
    return Outer.fail(Written.Name.place(), "a comparison needs a variable");
  return Error::success();
}

/// Clears \p Exists if the literal names an element that there is not.
Error ProgramBuilder::RuleBuilder::resolve(const LiteralSyntax &Written,
                                           Literal &Into, bool &Exists) {
  StringRef Name = Written.Name.Text;
  Into.Place = Written.Name.place();
  if (Written.isAtom()) {
    Into.Kind = Written.Negated ? Literal::Negated : Literal::Atom;
    Into.Relation = Outer.RelationIds.at(Name);
  } else if (Error Failed = checkComparison(Written)) {
    return Failed;
  } else if (Name == "=>") {
    if (Error Failed = Outer
                           .embedding(domainOf(Written.Terms[0]),
                                      domainOf(Written.Terms[1]), Into.Place)
                           .moveInto(Into.Relation))
      return Failed;
  } else {
    Into.Kind = Name == "="        ? Literal::Equal
                : Name == "!="     ? Literal::NotEqual
                : Name.size() == 1 ? Literal::Less
                                   : Literal::LessEqual;
  }

  for (auto [Column, Each] : enumerate(Written.Terms)) {
    Term &Result = Into.Terms.emplace_back();
    Result.Place = Each.place();
    DomainId Within =
        Into.isComparison()
            ? domainOf(Written.Terms[1 - Column])
            : Prog.Relations[Into.Relation].Attributes[Column].Domain;
    if (isVariable(Each)) {
      Result.Kind = Term::Variable;
      Result.Var = variable(Each);
    } else if (Each.Kind == Token::Number) {
      Result.Kind = Term::Constant;
      // `x < SIZE` is a fair bound.
      bool IsBound = Into.Kind >= Literal::Less;
      if (Error Failed =
              valueOfNumber(Prog.Sources, Each,
                            IsBound ? nullptr : &Prog.Domains[Within])
                  .moveInto(Result.Number))
        return Failed;
    } else if (Each.Kind == Token::String) {
      Expected<std::optional<Value>> Number = Outer.valueOfName(Within, Each);
      if (!Number)
        return Number.takeError();
      Result.Kind = Term::Constant;
      Result.Number = Number->value_or(0);
      Exists &= Number->has_value();
    } else if (Each.Text == "*" && &Written != &Head && !Written.Negated) {
      return Outer.fail(Each.place(),
                        "'*' is supported only in a head or after '!'");
    }
  }
  if (Name.starts_with(">"))
    std::swap(Into.Terms[0], Into.Terms[1]);
  return Error::success();
}

Error ProgramBuilder::RuleBuilder::ensureSafety() {
  BitVector Bound(New.Variables.size());
  auto IsKnown = [&](const Term &Each) {
    return !Each.isVariable() || Bound[raw(Each.Var)];
  };
  while (true) {
    size_t Before = Bound.count();
    for (const Literal &Each : New.Body)
      if (Each.Kind == Literal::Atom ||
          (Each.Kind == Literal::Equal && any_of(Each.Terms, IsKnown)))
        for (const Term &Argument : Each.Terms)
          if (Argument.isVariable())
            Bound.set(raw(Argument.Var));
    if (Bound.all())
      return Error::success();
    if (Bound.count() != Before)
      continue;

    auto Free = VariableId(Bound.find_first_unset());
    SMLoc Place = FirstUse[Free];
    if (!Outer.Opts.Lenient)
      return Outer.fail(Place, "the rule is unsafe: variable '" +
                                   New.Variables[Free].Name +
                                   "' is in no positive atom of the body "
                                   "(--lenient lets it take every value)");
    New.Body.push_back({Literal::Atom,
                        Outer.universe(New.Variables[Free].Domain, Place),
                        {{Term::Variable, Free, 0, Place}},
                        Place});
  }
}

Error ProgramBuilder::RuleBuilder::build() {
  if (!Head.isAtom() || Head.Negated)
    return Outer.fail(Head.Name.place(), "a head must be a positive atom");
  if (Body.size() > MaxBodySize)
    return Outer.fail(Body[MaxBodySize].Name.place(),
                      "a body has at most " + Twine(MaxBodySize) + " literals");
  SmallVector<const LiteralSyntax *> Atoms = {&Head};
  for (const LiteralSyntax &Each : Body)
    if (Each.isAtom())
      Atoms.push_back(&Each);
  for (const LiteralSyntax *Each : Atoms)
    if (Error Failed = typeAtom(*Each))
      return Failed;
  typeComparisons();
  // The head is last, because a misspelt atom of the body leaves it untyped.
  for (const LiteralSyntax *Each : reverse(Atoms))
    if (Error Failed = introduceRelation(*Each))
      return Failed;

  bool CanHold = true;
  if (Error Failed = resolve(Head, New.Head, CanHold))
    return Failed;
  erase(Outer.Undefined, New.Head.Relation);
  for (const LiteralSyntax &Each : Body) {
    bool Exists = true;
    Literal &Resolved = New.Body.emplace_back();
    if (Error Failed = resolve(Each, Resolved, Exists))
      return Failed;
    if (Resolved.Kind != Literal::Negated && Resolved.Kind != Literal::NotEqual)
      CanHold &= Exists;
    else if (!Exists)
      New.Body.pop_back();
  }
  if (Error Failed = ensureSafety())
    return Failed;
  if (CanHold)
    Prog.Rules.add(std::move(New));
  return Error::success();
}

Error ProgramBuilder::addRule(const LiteralSyntax &Head,
                              ArrayRef<LiteralSyntax> Body) {
  return RuleBuilder(*this, Head, Body).build();
}

Error ProgramBuilder::addQuery(ArrayRef<LiteralSyntax> Body,
                               ArrayRef<StringRef> Hidden) {
  SMLoc Place = Body.front().Name.place();
  LiteralSyntax Head;
  SmallVector<StringRef> Seen(Hidden);
  for (const LiteralSyntax &Each : Body)
    for (Token Written : Each.Terms)
      if (isVariable(Written) && !is_contained(Seen, Written.Text)) {
        Seen.push_back(Written.Text);
        Head.Terms.push_back(Written);
      }
  if (Head.Terms.empty())
    return fail(Place, "a query needs a variable to print");

  std::string Name =
      "query@" + std::to_string(Prog.Sources.FindLineNumber(Place));
  while (RelationIds.contains(Name))
    Name += '\'';
  Head.Name = {Token::Word, Name, Place};
  SaveAndRestore AllowsHead(Strict, false);
  if (Error Failed = addRule(Head, Body))
    return Failed;
  Prog.Relations[RelationIds.at(Name)].PrintTuples = true;
  return Error::success();
}

} // namespace pta::datalog
