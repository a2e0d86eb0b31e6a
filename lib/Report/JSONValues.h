//===- JSONValues.h - What every JSON document shares ---------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Keys may be added within a version. Any other change needs a new one.
//===----------------------------------------------------------------------===//

#ifndef PTA_JSONVALUES_H
#define PTA_JSONVALUES_H

#include "pta/Facts/Program.h"
#include "llvm/Support/JSON.h"

namespace pta {

/// Replaces the bytes that are not UTF-8. May refer to \p Text.
llvm::json::Value jsonText(llvm::StringRef Text);

/// The keys `format` and `version`.
void writeFormat(llvm::json::OStream &Out, llvm::StringRef Name);

/// Writes nothing if the file is unknown.
void writePosition(llvm::json::OStream &Out, llvm::StringRef Key,
                   const Program &Input, Position Where);

} // namespace pta

#endif // PTA_JSONVALUES_H
