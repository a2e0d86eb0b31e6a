//===- Names.h - Finds and shows functions by name ------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// docs/queries.md says how a function may be named. None of this needs a call
/// graph, so a typo can be reported before the analysis runs.
//===----------------------------------------------------------------------===//

#ifndef PTA_QUERY_NAMES_H
#define PTA_QUERY_NAMES_H

#include "pta/Facts/FunctionName.h"
#include "pta/Facts/Program.h"

namespace pta {

/// The functions, defined or only declared, that \p Text names, sorted by id.
/// \p Text is a NamePattern, which may follow `FILE:`.
std::vector<SymbolId> findFunctions(const Program &Input, llvm::StringRef Text);

/// Up to five short names that resemble \p Text, the nearest first.
std::vector<std::string> nearestNames(const Program &Input,
                                      llvm::StringRef Text);

/// `'mian' matches no function; did you mean main?`
std::string describeMismatch(const Program &Input, llvm::StringRef Text);

/// As findFunctions, but fails with describeMismatch if there is none.
llvm::Expected<std::vector<SymbolId>> requireFunctions(const Program &Input,
                                                       llvm::StringRef Text);

/// Demangled, with no return type, and with long lists as `<...>` and `(...)`.
/// findFunctions accepts it. It is not escaped.
std::string shortName(llvm::StringRef LinkageName);
std::string shortName(const FunctionName &Name);

} // namespace pta

#endif // PTA_QUERY_NAMES_H
