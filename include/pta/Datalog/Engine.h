//===- Engine.h - Where relations are stored and joined -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// An engine keeps three sets for each relation: Full, Delta (a subset of
/// Full), and the pending tuples, which nothing can read until they are
/// promoted.
//===----------------------------------------------------------------------===//

#ifndef PTA_DATALOG_ENGINE_H
#define PTA_DATALOG_ENGINE_H

#include "pta/Datalog/Plan.h"
#include "llvm/ADT/APInt.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include <memory>

namespace pta::datalog {

/// The values from First to Last, both included.
struct Range {
  Value First = 0;
  Value Last = 0;
};

/// A value for some columns of a relation.
using Pattern = llvm::ArrayRef<std::optional<Value>>;
/// Returns whether to go on.
using TupleVisitor = llvm::function_ref<bool(llvm::ArrayRef<Value>)>;

/// An engine refers to its Program, which must outlive it. After an error, it
/// can only be destroyed.
class Engine {
public:
  virtual ~Engine() = default;

  /// Adds pending tuples. \p Rows holds them end to end, inside their domains.
  virtual llvm::Error addRows(RelationId Id, llvm::ArrayRef<Value> Rows) = 0;
  /// Adds the product of one range for each column to the pending tuples.
  virtual llvm::Error addProduct(RelationId Id, llvm::ArrayRef<Range> Row) = 0;
  /// Adds what the rule derives to the pending tuples of its head.
  virtual llvm::Error run(const RulePlan &Plan) = 0;
  /// Delta = pending - Full; Full += Delta; pending = {}. Returns whether Delta
  /// has any tuple.
  virtual llvm::Expected<bool> promote(RelationId Id) = 0;

  /// Roughly how many tuples there are; 0 only if there are none. It is asked
  /// before every run, so it must be cheap.
  virtual double estimate(RelationId Id, Part Which) = 0;
  /// Roughly how many different values Full has in the columns whose bits are
  /// set in \p Columns. If unknown, the planner guesses from the domains.
  virtual std::optional<double> estimateKeys(RelationId /*Id*/,
                                             uint64_t /*Columns*/) {
    return std::nullopt;
  }

  /// For an engine that works on whole sets of the last column: how many such
  /// sets there are.
  virtual std::optional<double> estimateRows(RelationId /*Id*/,
                                             Part /*Which*/) {
    return std::nullopt;
  }

  /// The exact size of Full, unsigned and as wide as it needs to be.
  virtual llvm::APInt count(RelationId Id) = 0;
  /// Visits the tuples of Full that match \p Wanted, which has an entry for
  /// each column, in ascending lexicographic order. \p Visit may call scan(),
  /// count() and ageOf().
  virtual void scan(RelationId Id, Pattern Wanted, TupleVisitor Visit) = 0;

  /// Makes ageOf() work. It must be called before the first promotion.
  virtual void keepHistory() = 0;
  /// How many calls of promote(Id) came before the one that added \p Row,
  /// which is in Full.
  virtual unsigned ageOf(RelationId Id, llvm::ArrayRef<Value> Row) = 0;
};

/// The engine that stores tuples explicitly.
std::unique_ptr<Engine> makeTupleEngine(const Program &Prog);

} // namespace pta::datalog

#endif // PTA_DATALOG_ENGINE_H
