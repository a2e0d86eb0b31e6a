//===- Program.h - A checked Datalog program ------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// A program in the language of bddbddb (Whaley and Lam, PLDI 2004), with names
/// resolved and includes expanded. Whatever parseProgram() returns is well
/// typed, safe and stratified, so the planner and the engines check nothing.
//===----------------------------------------------------------------------===//

#ifndef PTA_DATALOG_PROGRAM_H
#define PTA_DATALOG_PROGRAM_H

#include "pta/Facts/Ids.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/SourceMgr.h"
#include <optional>
#include <string>

namespace pta::datalog {

/// An element of a domain. Elements are numbered from 0.
using Value = uint64_t;
using Tuple = llvm::SmallVector<Value, 4>;

constexpr Value MaxDomainSize = Value(1) << 61;

enum class DomainId : uint32_t { None = ~0U - 2 };
enum class RelationId : uint32_t { None = ~0U - 2 };
enum class RuleId : uint32_t { None = ~0U - 2 };
/// A variable of one rule.
enum class VariableId : uint32_t { None = ~0U - 2 };

struct Domain {
  std::string Name;
  Value Size = 1; ///< From 1 to MaxDomainSize.
  /// The names of the first elements; the others have none.
  std::vector<std::string> Names;
};

struct Attribute {
  std::string Name;
  DomainId Domain = DomainId::None;
  /// The 1 of `V1`: which copy of the domain's BDD variables is asked for. It
  /// is a hint, and two attributes of a relation may ask for the same.
  std::optional<unsigned> Physical;
};

struct Relation {
  std::string Name;
  llvm::SmallVector<Attribute, 4> Attributes; ///< At least one.
  bool Provided = false;                      ///< Read from the Provider.
  bool InputTuples = false;                   ///< Read from `Name.tuples`.
  bool InputBDD = false;                      ///< Read from `Name.bdd`.
  bool OutputTuples = false;
  bool OutputBDD = false;
  bool PrintTuples = false;
  bool PrintSize = false;
  llvm::SMLoc Place;

  unsigned arity() const { return Attributes.size(); }
};

struct Term {
  enum KindType : uint8_t {
    Variable,
    Constant, ///< Inside its domain, except in a comparison.
    /// `_`. In the body it is projected away, before any negation. In the head
    /// it stands for every element of the domain. Comparisons have none.
    Any,
  };
  KindType Kind = Any;
  VariableId Var = VariableId::None;
  Value Number = 0;
  llvm::SMLoc Place;

  bool isVariable() const { return Kind == Variable; }
};

/// An atom, a negated atom or a comparison. A variable may occur twice in one.
struct Literal {
  /// The parser turns `a > b` and `a >= b` round.
  enum KindType : uint8_t { Atom, Negated, Equal, NotEqual, Less, LessEqual };
  KindType Kind = Atom;
  RelationId Relation = RelationId::None; ///< None in a comparison.
  /// A comparison has two, of which at least one is a variable. Its variables
  /// may be of different domains; their numbers are compared.
  llvm::SmallVector<Term, 4> Terms;
  llvm::SMLoc Place;

  bool isComparison() const { return Kind > Negated; }
  /// Whether this comparison is true of two numbers.
  bool holds(Value Left, Value Right) const {
    return Kind == Equal      ? Left == Right
           : Kind == NotEqual ? Left != Right
           : Kind == Less     ? Left < Right
                              : Left <= Right;
  }
};

struct Variable {
  std::string Name;
  DomainId Domain = DomainId::None;
};

/// Every variable occurs in an Atom of the body, or is Equal to a constant or
/// to such a variable. A fact is a rule with no body.
struct Rule {
  Literal Head;
  llvm::SmallVector<Literal, 4> Body;
  Table<VariableId, Variable> Variables;
};

/// Relations that depend on each other, and the rules that define them.
struct Stratum {
  std::vector<RelationId> Relations;
  std::vector<RuleId> Rules;
};

/// `V1` in a variable order.
struct PhysicalDomain {
  DomainId Domain = DomainId::None;
  unsigned Index = 0;
};

struct BDDHints {
  /// `.bddvarorder`: a sequence of groups, each of which is interleaved. It
  /// names no physical domain twice, but may omit some or name unused ones.
  std::vector<llvm::SmallVector<PhysicalDomain, 2>> Order;
  std::optional<uint64_t> Nodes; ///< `.bddnodes`
  std::optional<uint64_t> Cache; ///< `.bddcache`
};

struct Program {
  Table<DomainId, Domain> Domains;
  Table<RelationId, Relation> Relations;
  Table<RuleId, Rule> Rules;
  /// In the order of evaluation. A relation with no rule is in none.
  std::vector<Stratum> Strata;
  BDDHints Hints;
  /// The folder of the input files.
  std::string BaseDirectory;
  /// Each starts with its file and line.
  std::vector<std::string> Warnings;
  /// Owns the text that each Place points into.
  llvm::SourceMgr Sources;

  const Domain &domainOf(RelationId Id, unsigned Column) const {
    return Domains[Relations[Id].Attributes[Column].Domain];
  }
  /// None if there is no such relation.
  RelationId findRelation(llvm::StringRef Name) const;
};

/// "file:line"
std::string describePlace(const llvm::SourceMgr &Sources, llvm::SMLoc Place);

/// An error of three lines: "file:line:column: Message", the text, and a caret.
llvm::Error errorAt(const llvm::SourceMgr &Sources, llvm::SMLoc Place,
                    const llvm::Twine &Message);

} // namespace pta::datalog

#endif // PTA_DATALOG_PROGRAM_H
