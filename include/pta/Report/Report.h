//===- Report.h - Writes a call graph -------------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// docs/output.md describes the formats. Each is sorted by name, so it does not
/// depend on the order of symbols.
//===----------------------------------------------------------------------===//

#ifndef PTA_REPORT_REPORT_H
#define PTA_REPORT_REPORT_H

#include "pta/CallGraph/CallGraph.h"
#include "llvm/Support/raw_ostream.h"

namespace pta {

enum class Format : uint8_t { Text, TSV, JSON, DOT, HTML };

/// Reads a name as `--format` takes it, in any letter case.
llvm::Expected<Format> parseFormat(llvm::StringRef Name);
/// The format that the extension of \p Path stands for, or else text.
Format formatOfPath(llvm::StringRef Path);
/// Fails if this build cannot write \p Form, and names the package that it
/// lacks.
llvm::Error checkAvailable(Format Form);

void writeGraph(const Program &Input, const CallGraph &Graph, Format Form,
                llvm::raw_ostream &Out);

/// Replaces the file at \p Path with what \p Write writes, or leaves it as it
/// was. The path `-` is the standard output.
llvm::Error writeFile(llvm::StringRef Path,
                      llvm::function_ref<void(llvm::raw_ostream &)> Write);

/// The words that every format uses.
llvm::StringRef nameOf(EdgeKind Kind);
llvm::StringRef nameOf(RootKind Kind);
llvm::StringRef nameOf(OpenReason Reason);

/// The site of Body::Calls[Index] of \p Caller, or null if that is unreachable.
const CallSite *findSite(const CallGraph &Graph, SymbolId Caller,
                         uint32_t Index);

/// What justifies the edges of \p Site: the name of a tier, or `model`.
std::string justificationOf(const Program &Input, const CallGraph &Graph,
                            const CallSite &Site);

/// The provenance of an edge as TSV has it, such as `vta vtable=_ZTV1B`.
std::string provenanceOf(const Program &Input, const CallGraph &Graph,
                         const CallSite &Site, const Target &Edge);

} // namespace pta

#endif // PTA_REPORT_REPORT_H
