//===- Changes.h - Reads graphs to compare, and writes their difference ---===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef PTA_REPORT_CHANGES_H
#define PTA_REPORT_CHANGES_H

#include "pta/Query/Diff.h"
#include "pta/Report/Style.h"
#include "llvm/Support/MemoryBufferRef.h"

namespace pta {

/// One of the two graphs of `pta diff`.
struct Build {
  Snapshot Graph;
  /// As summarizeGaps gives them.
  std::string Gaps;
};

/// Points into \p Input.
Build takeSnapshot(const Program &Input, const CallGraph &Graph);

/// Whether the file is meant to be JSON, and so is no program.
bool looksLikeJSON(llvm::MemoryBufferRef File);
/// Reads what `pta graph --format=json` wrote. Does not point into \p File.
llvm::Expected<Build> readSnapshot(llvm::MemoryBufferRef File);

void writeDiffAsText(const Snapshot &Old, const Snapshot &New,
                     const GraphDiff &Changes, TextStyle Style,
                     llvm::raw_ostream &Out);
void writeDiffAsJSON(const Snapshot &Old, const Snapshot &New,
                     const GraphDiff &Changes, llvm::raw_ostream &Out);

} // namespace pta

#endif // PTA_REPORT_CHANGES_H
