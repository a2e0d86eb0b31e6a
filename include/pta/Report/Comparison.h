//===- Comparison.h - What each tier buys ---------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Sets the graphs of one program side by side. docs/output.md has the formats.
//===----------------------------------------------------------------------===//

#ifndef PTA_REPORT_COMPARISON_H
#define PTA_REPORT_COMPARISON_H

#include "pta/Report/Report.h"

namespace pta {

/// Body::Calls[Index] of Caller.
struct ChosenCall {
  SymbolId Caller;
  uint32_t Index;
};

/// Finds the calls at `FILE:LINE[:COLUMN]`, reachable or not, by column and
/// then caller. The end of a path is enough. Direct calls count only if there
/// are no others. Fails if there is no call, and says where the nearest are.
llvm::Expected<std::vector<ChosenCall>> findCalls(const Program &Input,
                                                  llvm::StringRef Place);

struct ComparisonOptions {
  std::vector<Tier> Tiers;
  /// Precision is ignored.
  AnalysisOptions Analysis = {};
  /// The calls whose targets are followed from tier to tier.
  std::vector<ChosenCall> Calls = {};
  /// Text, TSV or JSON.
  Format Form = Format::Text;
};

/// Every kind of tier, with K up to 2, from coarse to fine.
std::vector<Tier> defaultLadder();

/// Call this before writeComparison, so that damage shows before any output,
/// and no tier's time includes work that the later ones are spared.
llvm::Error decodeBodies(const Program &Input);

/// Runs each tier, and flushes its row as it ends. Holds one graph at a time.
llvm::Error writeComparison(const Program &Input, const ModelSet &Models,
                            const ComparisonOptions &Options,
                            llvm::raw_ostream &Out);

} // namespace pta

#endif // PTA_REPORT_COMPARISON_H
