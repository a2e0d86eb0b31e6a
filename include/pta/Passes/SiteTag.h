//===- SiteTag.h - Joins IR calls to embedded facts -----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Facts describe the IR before optimisation, and passes see it afterwards. The
/// metadata `!pta.site` names the call of the facts that an instruction came
/// from. LLVM copies it when it inlines or duplicates a call, and drops it when
/// it hoists or sinks two calls into one.
//===----------------------------------------------------------------------===//

#ifndef PTA_PASSES_SITETAG_H
#define PTA_PASSES_SITETAG_H

#include "pta/Facts/Unit.h"
#include <optional>

namespace llvm {
class CallBase;
} // namespace llvm

namespace pta {

struct SiteTag {
  uint64_t UnitKey = 0;
  SymbolId Caller = SymbolId::None; ///< As the unit numbers it.
  uint32_t Index = 0;               ///< Into Body::Calls.
};

/// Whether the instruction names neither its callee nor assembly.
bool callsThroughPointer(const llvm::CallBase &Site);

/// A hash of the unit's code that encoding and decoding preserve.
uint64_t keyOf(const Unit &Facts);

void setSiteTag(llvm::CallBase &Site, SiteTag Id);

/// Nothing if the call has no id, or may stand for other calls as well.
std::optional<SiteTag> getSiteTag(const llvm::CallBase &Site);

} // namespace pta

#endif // PTA_PASSES_SITETAG_H
