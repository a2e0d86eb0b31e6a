//===- Verdicts.h - Writes the result of checking a policy ----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// docs/policies.md describes the formats.
//===----------------------------------------------------------------------===//

#ifndef PTA_REPORT_VERDICTS_H
#define PTA_REPORT_VERDICTS_H

#include "pta/Query/Check.h"
#include "pta/Report/Style.h"

namespace pta {

void writeVerdictsAsText(const Styler &Text, const PolicyResult &Result,
                         llvm::raw_ostream &Out);
void writeVerdictsAsJSON(const Program &Input, const PolicyResult &Result,
                         llvm::raw_ostream &Out);

struct SARIFOptions {
  llvm::StringRef ToolVersion;
  /// The absolute path of the folder whose files get relative addresses, which
  /// is how viewers find them in a repository.
  llvm::StringRef SourceRoot;
};

/// SARIF 2.1.0.
void writeVerdictsAsSARIF(const Program &Input, const PolicyResult &Result,
                          const SARIFOptions &Options, llvm::raw_ostream &Out);

/// `holds`, `unknown` or `violated`.
llvm::StringRef nameOf(Verdict Outcome);

/// `2 rules: 1 violated, 1 holds; 1 warning`.
std::string summarizeVerdicts(const PolicyResult &Result);

} // namespace pta

#endif // PTA_REPORT_VERDICTS_H
