//===- Listing.h - A call graph in the order of names ---------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// What the writers share. Names are compared and escaped once, here, so that
/// the writers sort integers and copy bytes.
//===----------------------------------------------------------------------===//

#ifndef PTA_LISTING_H
#define PTA_LISTING_H

#include "pta/Report/Report.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/StringSaver.h"

namespace pta {

/// Unlike std::string, it appends without a call into the C++ library.
using TextBuffer = llvm::SmallString<128>;

/// Spells out backslashes and control characters, so that \p Text stays in one
/// field of one line.
std::string escaped(llvm::StringRef Text);

/// `1 site`, `2 sites`.
std::string counted(size_t Count, llvm::StringRef Noun);

/// Gives `runtime` for the root that stands for unseen code.
llvm::StringRef kindOf(const Root &Entry);

bool isUnseen(const CallGraph &Graph, SymbolId Function);
/// The site of an unseen function is open too, but is the same gap.
bool isOpenGap(const CallGraph &Graph, const CallSite &Site);

/// Appends `:line:column`, as far as it is known.
void appendLine(TextBuffer &Out, Position Where);

/// Appends what follows the justification in the provenance of an edge.
/// \p Spelling has the members `name` and `appendPosition` of a Listing.
void appendEvidence(TextBuffer &Out, const CallSite &Site, const Target &Edge,
                    const auto &Spelling) {
  if (Edge.VTable != SymbolId::None)
    (Out += " vtable=") += Spelling.name(Edge.VTable);
  if (Edge.OriginAt.File != FileId::None)
    Spelling.appendPosition(Out += " from=", Edge.OriginAt);
  else if (Edge.Origin != SymbolId::None)
    (Out += " from=") += Spelling.name(Edge.Origin);
  if (Site.Coarsened)
    Out += " coarsened";
  if (Site.isOpen())
    (Out += " open=") += nameOf(Site.Open);
}

class Listing {
public:
  Listing(const Program &Input, const CallGraph &Graph);

  const Program &Input;
  const CallGraph &Graph;

  /// The functions in the graph, sorted by name.
  llvm::ArrayRef<SymbolId> functions() const { return Functions; }
  /// Leaves out External.
  size_t numReachable() const;
  /// The index of \p Function in functions().
  uint32_t rank(SymbolId Function) const { return Entries[Function].Rank; }
  llvm::ArrayRef<CallSite> sitesOf(SymbolId Function) const;
  /// Sorted by name.
  llvm::SmallVector<Target> targetsOf(const CallSite &Site) const;
  std::vector<Root> roots() const;

  /// The escaped linkage name of a symbol that the graph mentions.
  llvm::StringRef name(SymbolId Id) const { return Entries[Id].Name; }
  /// Demangled and escaped.
  std::string readableName(SymbolId Id) const;
  /// `file:line:column`, escaped. Empty if the position is unknown.
  std::string position(Position Where) const;
  void appendPosition(TextBuffer &Out, Position Where) const;

private:
  struct Entry {
    llvm::StringRef Name;
    uint32_t Rank = Unlisted;
    uint32_t FirstSite = 0;
    uint32_t NumSites = 0;
  };
  static constexpr uint32_t Unlisted = ~0U;

  llvm::StringRef escape(llvm::StringRef Text);
  void mention(SymbolId Id);
  void list(SymbolId Function);

  Table<SymbolId, Entry> Entries;
  Table<FileId, llvm::StringRef> Files;
  std::vector<SymbolId> Functions;
  llvm::BumpPtrAllocator Storage;
};

void writeText(const Listing &List, llvm::raw_ostream &Out);
void writeTSV(const Listing &List, llvm::raw_ostream &Out);
void writeJSON(const Listing &List, llvm::raw_ostream &Out);
void writeDOT(const Listing &List, llvm::raw_ostream &Out);

} // namespace pta

#endif // PTA_LISTING_H
