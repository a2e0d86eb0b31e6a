//===- Ladder.h - Runs a tier within its budget ---------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef PTA_LADDER_H
#define PTA_LADDER_H

#include "pta/CallGraph/CallGraph.h"

namespace pta {

struct Answer {
  Resolution Solved;
  /// The tier of the coarsened sites, or the one that was asked for.
  Tier Coarsest;
};

Answer solveTier(const Program &Input, const ModelSet &Models,
                 const AnalysisOptions &Options);

} // namespace pta

#endif // PTA_LADDER_H
