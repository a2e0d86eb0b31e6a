//===- GapList.h - Finds and explains the gaps of a call graph ------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef PTA_GAPLIST_H
#define PTA_GAPLIST_H

#include "Listing.h"

namespace pta {

struct Explanation {
  llvm::StringRef Reason; ///< One word, for programs.
  llvm::StringRef Message;
  llvm::StringRef Remedy;
};

struct Gap {
  enum Kind : uint8_t {
    OpenSite,
    CoarsenedSite,
    UnseenFunction,
    UnseenFile,
    LastKind = UnseenFile
  };

  Kind Form;
  Explanation Why;
  const CallSite *Site = nullptr;
  SymbolId Function = SymbolId::None; ///< The site's caller, or the unseen one.
  Position Where = {};       ///< For an unseen function, of one call to it.
  llvm::StringRef File = {}; ///< UnseenCode::Name.
};

/// Sorted by kind, reason and name.
std::vector<Gap> findGaps(const Listing &List);

} // namespace pta

#endif // PTA_GAPLIST_H
