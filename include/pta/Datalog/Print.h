//===- Print.h - Results for people to read -------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Tuples are printed as a program would spell them, with the names of their
/// elements if they have any: `vP(3,"main")`.
//===----------------------------------------------------------------------===//

#ifndef PTA_DATALOG_PRINT_H
#define PTA_DATALOG_PRINT_H

#include "pta/Datalog/Engine.h"
#include "pta/Datalog/Parser.h"

namespace pta::datalog {

/// Prints what `printsize`, `printtuples` and queries ask for.
void printResults(const Program &Prog, Engine &Store, llvm::raw_ostream &Out);

/// Prints a tree that derives \p Goal from inputs and facts, in which no tuple
/// depends on itself. \p Store was evaluated with Engine::keepHistory().
/// Returns false, and says so, if \p Goal does not hold.
bool explain(const Program &Prog, Engine &Store, const Fact &Goal,
             llvm::raw_ostream &Out);

void printValue(const Domain &Within, Value Element, llvm::raw_ostream &Out);
/// A column with no value is `_`.
void printAtom(const Program &Prog, RelationId Id, Pattern Row,
               llvm::raw_ostream &Out);

} // namespace pta::datalog

#endif // PTA_DATALOG_PRINT_H
