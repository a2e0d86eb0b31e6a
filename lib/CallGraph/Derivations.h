//===- Derivations.h - Completes the reasons for edges --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef PTA_DERIVATIONS_H
#define PTA_DERIVATIONS_H

#include "pta/CallGraph/CallGraph.h"

namespace pta {

/// Gives each edge that was asked about one derivation, which ends in its call.
/// Where no solver followed a pointer, it starts from the edge's evidence.
void completeDerivations(const Program &Input, const CallGraph &Graph,
                         Inquiry &Questions);

} // namespace pta

#endif // PTA_DERIVATIONS_H
