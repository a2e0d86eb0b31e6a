//===- Inquiry.h - Shows reasons and points-to sets -----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// docs/queries.md has the formats.
//===----------------------------------------------------------------------===//

#ifndef PTA_REPORT_INQUIRY_H
#define PTA_REPORT_INQUIRY_H

#include "pta/Report/Style.h"

namespace pta {

/// \p Truncated says that there are more edges than derivations.
void writeDerivations(const Styler &Text, const CallGraph &Graph,
                      llvm::ArrayRef<Derivation> Found, bool Truncated,
                      llvm::raw_ostream &Out);
void writeDerivationsAsJSON(const Program &Input, const CallGraph &Graph,
                            llvm::ArrayRef<Derivation> Found, bool Truncated,
                            llvm::raw_ostream &Out);

void writePointers(const Styler &Text, llvm::ArrayRef<PointerValue> Found,
                   llvm::raw_ostream &Out);
/// No \p Found stands for "unknown".
void writePointersAsJSON(const Program &Input, const CallGraph &Graph,
                         const std::optional<std::vector<PointerValue>> &Found,
                         llvm::raw_ostream &Out);

} // namespace pta

#endif // PTA_REPORT_INQUIRY_H
