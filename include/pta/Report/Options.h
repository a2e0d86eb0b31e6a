//===- Options.h - Analysis options as users spell them -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The command line and the parameters of a pass share these spellings.
//===----------------------------------------------------------------------===//

#ifndef PTA_REPORT_OPTIONS_H
#define PTA_REPORT_OPTIONS_H

#include "pta/CallGraph/CallGraph.h"

namespace pta {

/// Applies \p Name, which is `budget` or `heap`, with \p Value. A limit that a
/// budget does not mention stays as it is. Gives false for any other name.
llvm::Expected<bool> parseAnalysisOption(llvm::StringRef Name,
                                         llvm::StringRef Value,
                                         AnalysisOptions &Options);

} // namespace pta

#endif // PTA_REPORT_OPTIONS_H
