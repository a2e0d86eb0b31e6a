//===- Stratify.cpp - Orders the relations of a program -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The strata are the strongly connected components of the graph in which a
/// head leads to each relation of its body.
//===----------------------------------------------------------------------===//

#include "ProgramBuilder.h"
#include "llvm/ADT/SCCIterator.h"

using namespace llvm;

namespace {
struct Dependent {
  std::vector<const Dependent *> Reads;
};
} // namespace

template <> struct llvm::GraphTraits<const Dependent *> {
  using NodeRef = const Dependent *;
  using ChildIteratorType = std::vector<NodeRef>::const_iterator;
  // NOLINTBEGIN(readability-identifier-naming)
  static NodeRef getEntryNode(NodeRef Root) { return Root; }
  static ChildIteratorType child_begin(NodeRef Of) { return Of->Reads.begin(); }
  static ChildIteratorType child_end(NodeRef Of) { return Of->Reads.end(); }
  // NOLINTEND(readability-identifier-naming)
};

namespace pta::datalog {

Error stratify(Program &Prog) {
  Table<RelationId, Dependent> Nodes(Prog.Relations.size());
  Dependent Root;
  for (const Dependent &Each : Nodes)
    Root.Reads.push_back(&Each);
  for (const Rule &Each : Prog.Rules)
    for (const Literal &Read : Each.Body)
      if (!Read.isComparison())
        Nodes[Each.Head.Relation].Reads.push_back(&Nodes[Read.Relation]);

  Table<RelationId, size_t> StratumOf(Nodes.size());
  for (auto Component = scc_begin<const Dependent *>(&Root);
       (*Component).front() != &Root; ++Component) {
    Stratum New;
    for (const Dependent *Member : *Component) {
      New.Relations.push_back(RelationId(Member - Nodes.data()));
      StratumOf[New.Relations.back()] = Prog.Strata.size();
    }
    Prog.Strata.push_back(std::move(New));
  }

  for (RuleId Id : Prog.Rules.ids()) {
    RelationId Head = Prog.Rules[Id].Head.Relation;
    Prog.Strata[StratumOf[Head]].Rules.push_back(Id);
    for (const Literal &Read : Prog.Rules[Id].Body) {
      if (Read.Kind != Literal::Negated ||
          StratumOf[Read.Relation] != StratumOf[Head])
        continue;
      std::string Cycle = "'" + Prog.Relations[Head].Name + "' depends on ";
      Cycle += Read.Relation == Head
                   ? "its own negation"
                   : "the negation of '" + Prog.Relations[Read.Relation].Name +
                         "', which depends on it";
      return errorAt(Prog.Sources, Read.Place,
                     "this negation cannot be stratified: " + Cycle);
    }
  }
  llvm::erase_if(Prog.Strata,
                 [](const Stratum &Each) { return Each.Rules.empty(); });
  return Error::success();
}

} // namespace pta::datalog
