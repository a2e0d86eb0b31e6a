//===- TupleFile.h - Relations as text ------------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// A `.tuples` file has a comment that names the physical domains and their
/// widths in bits, such as `# V0:16 F0:11`, and then a row of decimals on each
/// line. In an input, `*` stands for every element of a domain and `1-3` for a
/// range.
//===----------------------------------------------------------------------===//

#ifndef PTA_DATALOG_TUPLEFILE_H
#define PTA_DATALOG_TUPLEFILE_H

#include "pta/Datalog/Engine.h"

namespace pta::datalog {

/// Adds the relation's file in Program::BaseDirectory to its pending tuples.
llvm::Error readTuples(const Program &Prog, RelationId Id, Engine &Into);

void writeTuples(const Program &Prog, RelationId Id, Engine &From,
                 llvm::raw_ostream &Out);

} // namespace pta::datalog

#endif // PTA_DATALOG_TUPLEFILE_H
