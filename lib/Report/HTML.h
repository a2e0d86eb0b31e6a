//===- HTML.h - A call graph as one web page ------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef PTA_LIB_REPORT_HTML_H
#define PTA_LIB_REPORT_HTML_H

#include "Listing.h"

namespace pta {

/// Whether this build embeds the library that lays out the page's drawings.
bool hasLayoutLibrary();

void writeHTML(const Listing &List, llvm::raw_ostream &Out);

/// Writes the two elements that Page/Model.js reads.
void writePageData(const Listing &List, llvm::raw_ostream &Out);

} // namespace pta

#endif // PTA_LIB_REPORT_HTML_H
