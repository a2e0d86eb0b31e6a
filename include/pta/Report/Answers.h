//===- Answers.h - Writes the answers to questions ------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// docs/queries.md describes the text and the JSON of each.
//===----------------------------------------------------------------------===//

#ifndef PTA_REPORT_ANSWERS_H
#define PTA_REPORT_ANSWERS_H

#include "pta/Query/DeadCode.h"
#include "pta/Query/Reachability.h"
#include "pta/Report/Style.h"

namespace pta {

/// Lists the calls to each goal of \p Answer, which is about the roots.
void writeCallersAsText(const Program &Input, const PathAnswer &Answer,
                        TextStyle Style, llvm::raw_ostream &Out);
void writeCallersAsJSON(const Program &Input, const PathAnswer &Answer,
                        llvm::raw_ostream &Out);

/// Lists the calls in each of \p Functions.
void writeCalleesAsText(const GraphIndex &Index,
                        llvm::ArrayRef<SymbolId> Functions, TextStyle Style,
                        llvm::raw_ostream &Out);
void writeCalleesAsJSON(const GraphIndex &Index,
                        llvm::ArrayRef<SymbolId> Functions,
                        llvm::raw_ostream &Out);

void writePathsAsText(const Program &Input, const PathAnswer &Answer,
                      TextStyle Style, llvm::raw_ostream &Out);
void writePathsAsJSON(const Program &Input, const PathAnswer &Answer,
                      llvm::raw_ostream &Out);

void writeDeadCodeAsText(const GraphIndex &Index, const DeadCode &Dead,
                         TextStyle Style, llvm::raw_ostream &Out);
void writeDeadCodeAsJSON(const GraphIndex &Index, const DeadCode &Dead,
                         llvm::raw_ostream &Out);

} // namespace pta

#endif // PTA_REPORT_ANSWERS_H
