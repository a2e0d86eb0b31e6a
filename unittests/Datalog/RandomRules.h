//===- RandomRules.h - Seeded Datalog programs ----------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Safe, stratified programs with recursion, negation, comparisons, constants,
/// `_`, repeated variables, domains from 1 to 2^61 elements, and any variable
/// order.
//===----------------------------------------------------------------------===//

#ifndef PTA_RANDOMRULES_H
#define PTA_RANDOMRULES_H

#include "pta/Datalog/Engine.h"

namespace pta::datalog {

struct RandomRules {
  std::string Text;
  /// Products of ranges, for the relations in the order of their declarations.
  std::vector<std::vector<llvm::SmallVector<Range, 4>>> Inputs;
};

RandomRules makeRandomRules(unsigned Seed);

} // namespace pta::datalog

#endif // PTA_RANDOMRULES_H
