//===- RandomTest.cpp - The engines against a naive evaluator -------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Naive.h"
#include "RandomRules.h"
#include "pta/Datalog/BDDEngine.h"
#include "pta/Datalog/Evaluate.h"
#include "llvm/Support/FileUtilities.h"
#include "gtest/gtest.h"

using namespace llvm;
using namespace pta;
using namespace pta::datalog;

namespace {

void expand(ArrayRef<Range> Product, std::vector<Value> Row,
            std::set<std::vector<Value>> &Into) {
  if (Product.empty()) {
    Into.insert(Row);
    return;
  }
  for (Row.push_back(Product[0].First); Row.back() <= Product[0].Last;
       ++Row.back())
    expand(Product.drop_front(), Row, Into);
}

struct Case {
  explicit Case(unsigned Seed)
      : Source(makeRandomRules(Seed)), Prog(parseValid(Source.Text)),
        Inputs(Prog.Relations.size()) {
    for (auto [Products, Tuples] : zip(Source.Inputs, Inputs))
      for (ArrayRef<Range> Product : Products)
        expand(Product, {}, Tuples);
  }

  void solveWith(Engine &Store) const {
    for (auto [Id, Products] : zip(Prog.Relations.ids(), Source.Inputs))
      for (ArrayRef<Range> Product : Products) {
        Tuple Row;
        for (Range Values : Product)
          if (Values.First == Values.Last)
            Row.push_back(Values.First);
        Check(Row.size() == Product.size() ? Store.addRows(Id, Row)
                                           : Store.addProduct(Id, Product));
      }
    Check(evaluate(Prog, Store));
  }

  ExitOnError Check;
  RandomRules Source;
  Program Prog;
  Model Inputs;
};

void expectModel(const Program &Prog, Engine &Store, const Model &Wanted) {
  for (RelationId Id : Prog.Relations.ids()) {
    SCOPED_TRACE(Prog.Relations[Id].Name);
    Rows All(Wanted[Id].begin(), Wanted[Id].end());
    ASSERT_EQ(rowsOf(Prog, Store, Id), All);
    ASSERT_EQ(Store.count(Id).getZExtValue(), All.size());
    for (size_t Column = 0; !All.empty() && Column < All[0].size(); ++Column) {
      std::vector<std::optional<Value>> Key(All[0].size());
      Key[Column] = All[All.size() / 2][Column];
      Rows Matching = All;
      erase_if(Matching, [&](auto &Row) { return Row[Column] != Key[Column]; });
      ASSERT_EQ(rowsOf(Prog, Store, Id, Key), Matching);
    }
  }
}

template <typename Maker> void compareWithNaive(Maker Make) {
  constexpr unsigned Seeds = 1500;
  unsigned Productive = 0;
  for (unsigned Seed : seq(Seeds)) {
    Case C(Seed);
    SCOPED_TRACE("seed " + std::to_string(Seed) + "\n" + C.Source.Text);
    Model Wanted = evaluateNaively(C.Prog, C.Inputs);
    Productive += Wanted != C.Inputs;
    auto Store = Make(C.Prog);
    C.solveWith(*Store);
    ASSERT_NO_FATAL_FAILURE(expectModel(C.Prog, *Store, Wanted));
  }
  EXPECT_GT(Productive, Seeds / 2);
}

TEST(RandomTest, TuplesAgreeWithNaiveEvaluator) {
  compareWithNaive(makeTupleEngine);
}

#ifdef PTA_HAS_BUDDY
std::unique_ptr<Engine> makeBDDs(const Program &Prog) {
  return ExitOnError()(makeBDDEngine(Prog));
}

TEST(RandomTest, BDDsAgreeWithNaiveEvaluator) { compareWithNaive(makeBDDs); }

TEST(RandomTest, EnginesAgreeOnAges) {
  for (unsigned Seed : seq(200U)) {
    Case C(Seed);
    std::unique_ptr<Engine> Stores[] = {makeTupleEngine(C.Prog),
                                        makeBDDs(C.Prog)};
    for (auto &Store : Stores) {
      Store->keepHistory();
      C.solveWith(*Store);
    }
    for (RelationId Id : C.Prog.Relations.ids())
      for (ArrayRef<Value> Row : rowsOf(C.Prog, *Stores[0], Id))
        ASSERT_EQ(Stores[0]->ageOf(Id, Row), Stores[1]->ageOf(Id, Row))
            << "seed " << Seed;
  }
}

TEST(RandomTest, EnginesWriteAndReadTheSameBDDFiles) {
  SmallString<64> Path;
  ASSERT_FALSE(sys::fs::createTemporaryFile("relation", "bdd", Path));
  FileRemover Remover(Path);
  for (unsigned Seed : seq(200U)) {
    Case C(Seed);
    SCOPED_TRACE("seed " + std::to_string(Seed));
    std::vector<std::string> Files[2];
    for (auto [Make, Texts] :
         zip(std::array{makeTupleEngine, makeBDDs}, Files)) {
      std::unique_ptr<Engine> Store = Make(C.Prog);
      C.solveWith(*Store);
      for (RelationId Id : C.Prog.Relations.ids()) {
        raw_string_ostream OS(Texts.emplace_back());
        writeBDDFile(C.Prog, Id, *Store, OS);
      }
    }
    ASSERT_EQ(Files[0], Files[1]);

    Model Wanted = evaluateNaively(C.Prog, C.Inputs);
    C.Prog.Hints.Order.clear(); // The reader need not have the writer's order.
    for (auto Make : {makeTupleEngine, makeBDDs}) {
      std::unique_ptr<Engine> Store = Make(C.Prog);
      for (auto [Id, Text] : zip(C.Prog.Relations.ids(), Files[0])) {
        std::error_code Code;
        raw_fd_ostream(Path, Code) << Text;
        C.Check(readBDDFile(C.Prog, Id, Path, *Store));
        C.Check(Store->promote(Id));
      }
      ASSERT_NO_FATAL_FAILURE(expectModel(C.Prog, *Store, Wanted));
    }
  }
}
#endif

} // namespace
