//===- ProgramBuilder.h - Resolves and checks statements ------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Gives names their meaning, one statement at a time, so a name is declared
/// before its use. What the engines need not know is rewritten into helper
/// relations, whose names no program can spell.
//===----------------------------------------------------------------------===//

#ifndef PTA_LIB_DATALOG_PROGRAMBUILDER_H
#define PTA_LIB_DATALOG_PROGRAMBUILDER_H

#include "Lexer.h"
#include "pta/Datalog/Parser.h"
#include "llvm/ADT/StringMap.h"

namespace pta::datalog {

/// Columns are named by the bits of a word.
constexpr unsigned MaxArity = 64;
/// Joins recurse once for each literal.
constexpr unsigned MaxBodySize = 256;

class ProgramBuilder {
public:
  ProgramBuilder(Program &Prog, const ParseOptions &Opts)
      : Prog(Prog), Opts(Opts) {}

  llvm::Error declareDomain(Token Name, Token Size, Token MapFile);
  /// Resolves `V` or `V1` into the domain and the physical index.
  llvm::Error resolveDomain(Token Name, Attribute &Into);
  llvm::Error declareRelation(Relation Declared);
  llvm::Error addRule(const LiteralSyntax &Head,
                      llvm::ArrayRef<LiteralSyntax> Body);
  /// Prints the values of all variables but \p Hidden.
  llvm::Error addQuery(llvm::ArrayRef<LiteralSyntax> Body,
                       llvm::ArrayRef<llvm::StringRef> Hidden);
  llvm::Error finish();

  void warn(llvm::SMLoc Place, const llvm::Twine &Message);
  llvm::Error fail(llvm::SMLoc Place, const llvm::Twine &Message) const {
    return errorAt(Prog.Sources, Place, Message);
  }

  /// `.strict`: whether a rule may not introduce a relation.
  bool Strict = false;

private:
  class RuleBuilder;

  struct DomainInfo {
    enum : uint8_t { Unnamed, Mapped, Provided } Origin = Unnamed;
    llvm::StringMap<Value> Numbers; ///< Of the first NumIndexed names.
    size_t NumIndexed = 0;
  };

  DomainId findDomain(llvm::StringRef Name);
  DomainId addDomain(Domain New, DomainInfo Info);
  RelationId addRelation(Relation New);
  /// None if neither the program nor the provider has it.
  llvm::Expected<RelationId> findRelation(Token Name);
  /// Nothing if a provided domain has no such element.
  llvm::Expected<std::optional<Value>> valueOfName(DomainId Id, Token Name);
  void addFact(RelationId Id, llvm::ArrayRef<Term> Terms);
  /// The relation that holds every element of a domain.
  RelationId universe(DomainId Id, llvm::SMLoc Place);
  /// The relation of `=>`, which gives each element of \p From a new one of
  /// \p To.
  llvm::Expected<RelationId> embedding(DomainId From, DomainId To,
                                       llvm::SMLoc Place);

  Program &Prog;
  const ParseOptions &Opts;
  llvm::StringMap<DomainId> DomainIds;
  llvm::StringMap<RelationId> RelationIds;
  Table<DomainId, DomainInfo> Infos;
  /// Relations that were used with no declaration, and are no rule's head yet.
  std::vector<RelationId> Undefined;
};

/// The value of a Number, which must be in \p Within if that is given.
llvm::Expected<Value> valueOfNumber(const llvm::SourceMgr &Sources,
                                    Token Number, const Domain *Within);
llvm::Error checkArity(const llvm::SourceMgr &Sources,
                       const LiteralSyntax &Atom, const Relation &Of);

/// Fills Program::Strata. Fails if a relation depends on its own negation.
llvm::Error stratify(Program &Prog);

} // namespace pta::datalog

#endif // PTA_LIB_DATALOG_PROGRAMBUILDER_H
