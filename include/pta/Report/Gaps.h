//===- Gaps.h - Where a call graph does not know --------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef PTA_REPORT_GAPS_H
#define PTA_REPORT_GAPS_H

#include "pta/CallGraph/CallGraph.h"
#include "llvm/Support/raw_ostream.h"

namespace pta {

/// Lists every open or coarsened site, unseen function and unseen file, with
/// its reason, position and remedy.
void writeGapsAsText(const Program &Input, const CallGraph &Graph,
                     llvm::raw_ostream &Out);
void writeGapsAsJSON(const Program &Input, const CallGraph &Graph,
                     llvm::raw_ostream &Out);

/// Counts them in one line: `3 gaps: 2 open sites, 1 unseen function`.
std::string summarizeGaps(const Program &Input, const CallGraph &Graph);

} // namespace pta

#endif // PTA_REPORT_GAPS_H
