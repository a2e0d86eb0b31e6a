//===- Print.cpp - Results for people to read -----------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "pta/Datalog/Print.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace pta::datalog {

void printValue(const Domain &Within, Value Element, raw_ostream &Out) {
  if (Element >= Within.Names.size() || Within.Names[Element].empty()) {
    Out << Element;
    return;
  }
  Out << '"';
  for (unsigned char C : Within.Names[Element]) {
    if (C == '"' || C == '\\')
      Out << '\\';
    Out << char(C < ' ' ? ' ' : C);
  }
  Out << '"';
}

void printAtom(const Program &Prog, RelationId Id, Pattern Row,
               raw_ostream &Out) {
  Out << Prog.Relations[Id].Name;
  for (auto [Column, Each] : enumerate(Row)) {
    Out << (Column ? ',' : '(');
    if (Each)
      printValue(Prog.domainOf(Id, Column), *Each, Out);
    else
      Out << '_';
  }
  Out << ')';
}

void printResults(const Program &Prog, Engine &Store, raw_ostream &Out) {
  // A BDD may stand for more tuples than could ever be printed.
  constexpr uint64_t MaxPrinted = 1'000'000;
  auto SizeOf = [&](RelationId Id) {
    return toString(Store.count(Id), 10, /*Signed=*/false);
  };
  for (RelationId Id : Prog.Relations.ids())
    if (Prog.Relations[Id].PrintSize)
      Out << "SIZE OF " << Prog.Relations[Id].Name << ": " << SizeOf(Id)
          << '\n';
  for (RelationId Id : Prog.Relations.ids()) {
    const Relation &Each = Prog.Relations[Id];
    if (!Each.PrintTuples)
      continue;
    Out << "Tuples in " << Each.Name << ": (" << SizeOf(Id) << ")\n";
    const SmallVector<std::optional<Value>> Anything(Each.arity());
    SmallVector<std::optional<Value>> Fields;
    uint64_t NumPrinted = 0;
    Store.scan(Id, Anything, [&](ArrayRef<Value> Row) {
      if (NumPrinted++ == MaxPrinted) {
        Out << "  and more; outputtuples writes them all\n";
        return false;
      }
      Fields.assign(Row.begin(), Row.end());
      printAtom(Prog, Id, Fields, Out << "  ");
      Out << '\n';
      return true;
    });
  }
}

} // namespace pta::datalog
