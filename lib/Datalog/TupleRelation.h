//===- TupleRelation.h - One relation of the tuple engine -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Full, Delta and the pending tuples are each a RowTable. A join that wants
/// other columns, or another column last, reads a view: a copy that is made
/// when it is first asked for, and is then kept up to date for as long as it is
/// used.
//===----------------------------------------------------------------------===//

#ifndef PTA_LIB_DATALOG_TUPLERELATION_H
#define PTA_LIB_DATALOG_TUPLERELATION_H

#include "RowTable.h"
#include "pta/Datalog/Engine.h"

namespace pta::datalog {

/// Some columns of a relation, in some order.
using Layout = llvm::SmallVector<unsigned, 4>;

class TupleRelation {
public:
  explicit TupleRelation(const Relation &Of);
  TupleRelation(TupleRelation &&) noexcept = default;

  /// The set may be left unsettled.
  ValueSet &pending(const Value *Key) { return Pending[Key]; }
  /// Adds the product of \p Row, or that of all its ranges but the last with
  /// \p Last. Fails if it is too large to store.
  llvm::Error addProduct(llvm::ArrayRef<Range> Row,
                         const ValueSet *Last = nullptr);
  /// As Engine::promote(). It invalidates views.
  bool promote();

  RowTable &view(Part Which, const Layout &Columns);

  uint64_t count(Part Which) const { return of(Which).NumTuples; }
  uint64_t numRows(Part Which) const { return of(Which).NumRows; }
  /// How many values a column of Full had when Full was at least half its size.
  uint64_t numDistinct(unsigned Column);

  void scan(Pattern Wanted, TupleVisitor Visit);
  void keepHistory() { KeepsHistory = true; }
  unsigned ageOf(llvm::ArrayRef<Value> Row);

private:
  struct View {
    Layout Columns;
    RowTable Rows;
    uint64_t SizeAtLastUse = 0;
  };
  struct Contents {
    RowTable Rows;
    std::vector<std::unique_ptr<View>> Views = {};
    uint64_t NumTuples = 0;
    uint64_t NumRows = 0; ///< That are not empty.
  };
  struct Statistic {
    uint64_t NumDistinct = 0;
    uint64_t SizeThen = 0;
  };

  struct RowHistory {
    /// What came at each age. The first question moves it to Ages.
    std::vector<std::pair<unsigned, ValueSet>> Arrivals;
    std::vector<std::pair<Value, unsigned>> Ages; ///< Sorted.
  };

  const Contents &of(Part Which) const {
    return Which == Part::Full ? Full : Delta;
  }
  void updateViews();

  const Relation &Of;
  Contents Full, Delta;
  RowTable Pending;
  llvm::SmallVector<Statistic, 4> Statistics;

  bool KeepsHistory = false;
  unsigned NumPromotions = 0;
  std::vector<RowHistory> History; ///< For each row of Full.
};

/// Adds what the rule derives to the pending tuples of its head.
llvm::Error join(const Program &Prog, const RulePlan &Plan,
                 Table<RelationId, TupleRelation> &Relations);

} // namespace pta::datalog

#endif // PTA_LIB_DATALOG_TUPLERELATION_H
