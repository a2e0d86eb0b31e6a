//===- Tier.h - The rungs of the precision ladder -------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef PTA_CALLGRAPH_TIER_H
#define PTA_CALLGRAPH_TIER_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <string>

namespace pta {

struct Tier {
  enum Kind : uint8_t {
    Direct,
    CHA,
    RTA,
    XTA,
    Steensgaard,
    VTA,
    Andersen,
    Selective,
    // Those with a depth.
    Call,
    Object,
    Type
  };

  Kind Form = Andersen;
  uint32_t Depth = 0; ///< The K of `K-call`, `K-object` and `K-type`.

  /// Reads a name as `--tier` takes it, in any letter case.
  static llvm::Expected<Tier> parse(llvm::StringRef Name);
  std::string name() const;
  bool operator==(const Tier &) const = default;
};

} // namespace pta

#endif // PTA_CALLGRAPH_TIER_H
