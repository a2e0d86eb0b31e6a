//===- Style.h - How answers look, as text and as JSON --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// What the commands that answer questions share. Whatever comes from the
/// program or the user is escaped, so it cannot drive a terminal.
//===----------------------------------------------------------------------===//

#ifndef PTA_REPORT_STYLE_H
#define PTA_REPORT_STYLE_H

#include "pta/Query/Paths.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/raw_ostream.h"

namespace pta {

struct TextStyle {
  bool Color = false;
  /// Gives names in full, and folds and shortens nothing.
  bool Verbose = false;
};

enum class Tone : uint8_t { Plain, Strong, Faint, Place, Good, Doubtful, Bad };

/// Each member returns text that is ready to be written.
class Styler {
public:
  Styler(const Program &Input, TextStyle Style) : Input(Input), Style(Style) {}

  const Program &Input;
  const TextStyle Style;

  /// Escapes and colours any text.
  std::string paint(Tone Color, const llvm::Twine &Text) const;
  /// The short name of a function or a variable, or its full one if verbose.
  std::string name(SymbolId Id, Tone Color = Tone::Strong) const;
  /// `file:line:column`, as far as it is known.
  std::string place(Position Where) const;
  /// ` at file:line:column`, or nothing.
  std::string at(Position Where) const;
  /// `direct`, or `virtual, conservative: 1 of 3; andersen, class Square`.
  std::string label(const CallGraph &Graph, const CallEdge &Edge) const;
  /// `dlsym at x.cpp:40:3 in load()`, to follow "unknown because of".
  std::string obstacle(const CallSite &Open) const;
  /// `class Square from x.cpp:3:9`, as much of it as the tier knows.
  std::string evidence(const Target &Edge) const;
  /// The tier or `model`, and whether the site is coarsened.
  std::string provenance(const CallGraph &Graph, const CallSite &Site) const;
};

std::string paint(TextStyle Style, Tone Color, const llvm::Twine &Text);

/// `dlsym`, `inline assembly`, `a pointer from unseen code` and so on.
llvm::StringRef causeOf(OpenReason Reason);

/// Writes the start, and a line for each call. Unless verbose, it folds thunks,
/// the variants of a constructor or destructor, and runs of `std::` frames.
void writePath(const Styler &Text, const CallGraph &Graph, const CallPath &Path,
               llvm::raw_ostream &Out, unsigned Indent = 2);

/// `3 calls, exact` or `5 calls, 2 conservative`.
std::string summarizePath(const CallPath &Path);

// JSON folds nothing. docs/queries.md has the keys.

/// The keys `name` and `demangled`, for an object that is open.
void writeNameKeys(llvm::json::OStream &Out, llvm::StringRef LinkageName);
/// The same, and `location`.
void writeFunctionKeys(llvm::json::OStream &Out, const Program &Input,
                       SymbolId Function);
/// An object with those keys, under \p Key.
void writeFunction(llvm::json::OStream &Out, llvm::StringRef Key,
                   const Program &Input, SymbolId Function);
/// An array of such objects, under \p Key.
void writeFunctions(llvm::json::OStream &Out, llvm::StringRef Key,
                    const Program &Input, llvm::ArrayRef<SymbolId> Functions);
/// The keys `caller`, `kind`, `provenance`, `location`, `coarsened`, `open` and
/// `reason`, for an object that is open.
void writeSiteKeys(llvm::json::OStream &Out, const Program &Input,
                   const CallGraph &Graph, const CallSite &Site);
/// The keys `callee` and `exact`, and the evidence, for an object that is open.
void writeTargetKeys(llvm::json::OStream &Out, const Program &Input,
                     const CallEdge &Edge);
/// An object with the keys of a site and those of a target.
void writeEdge(llvm::json::OStream &Out, const Program &Input,
               const CallGraph &Graph, const CallEdge &Edge);
/// An object with `start`, `exact` and `calls`.
void writePath(llvm::json::OStream &Out, const Program &Input,
               const CallGraph &Graph, const CallPath &Path);

} // namespace pta

#endif // PTA_REPORT_STYLE_H
