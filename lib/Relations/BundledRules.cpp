//===- BundledRules.cpp - The rules that come with PTA --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "pta/Relations/ProgramRelations.h"

using namespace llvm;
using namespace pta;

static constexpr std::pair<StringLiteral, StringLiteral> RuleFiles[] = {
#include "RuleFiles.inc"
};

std::optional<StringRef> pta::bundledRules(StringRef Name) {
  for (const auto &[File, Text] : RuleFiles)
    if (File == Name)
      return Text;
  return std::nullopt;
}
