//===- TupleEngine.cpp - The engine that lists tuples ---------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "TupleRelation.h"

using namespace llvm;

namespace pta::datalog {
namespace {

class TupleEngine final : public Engine {
public:
  explicit TupleEngine(const Program &Prog) : Prog(Prog) {
    Relations.reserve(Prog.Relations.size());
    for (const Relation &Each : Prog.Relations)
      Relations.emplace_back(Each);
  }

  Error addRows(RelationId Id, ArrayRef<Value> Rows) override {
    unsigned Arity = Prog.Relations[Id].arity();
    for (; !Rows.empty(); Rows = Rows.drop_front(Arity))
      Relations[Id].pending(Rows.data()).insert(Rows[Arity - 1]);
    return Error::success();
  }
  Error addProduct(RelationId Id, ArrayRef<Range> Row) override {
    return Relations[Id].addProduct(Row);
  }
  Error run(const RulePlan &Plan) override {
    return join(Prog, Plan, Relations);
  }
  Expected<bool> promote(RelationId Id) override {
    return Relations[Id].promote();
  }

  double estimate(RelationId Id, Part Which) override {
    return Relations[Id].count(Which);
  }
  std::optional<double> estimateKeys(RelationId Id, uint64_t Columns) override {
    double Product = 1;
    for (; Columns; Columns &= Columns - 1)
      Product *= Relations[Id].numDistinct(countr_zero(Columns));
    return std::min(Product, estimate(Id, Part::Full));
  }
  std::optional<double> estimateRows(RelationId Id, Part Which) override {
    return Relations[Id].numRows(Which);
  }

  APInt count(RelationId Id) override {
    return {64, Relations[Id].count(Part::Full)};
  }
  void scan(RelationId Id, Pattern Wanted, TupleVisitor Visit) override {
    Relations[Id].scan(Wanted, Visit);
  }
  void keepHistory() override {
    for (TupleRelation &Each : Relations)
      Each.keepHistory();
  }
  unsigned ageOf(RelationId Id, ArrayRef<Value> Row) override {
    return Relations[Id].ageOf(Row);
  }

private:
  const Program &Prog;
  Table<RelationId, TupleRelation> Relations;
};

} // namespace

std::unique_ptr<Engine> makeTupleEngine(const Program &Prog) {
  return std::make_unique<TupleEngine>(Prog);
}

} // namespace pta::datalog
