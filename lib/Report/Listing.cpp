//===- Listing.cpp - A call graph in the order of names -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Listing.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Demangle/Demangle.h"
#include <charconv>

using namespace llvm;
using namespace pta;

static bool needsEscape(unsigned char Byte) {
  return (Byte < ' ') | (Byte == '\\') | (Byte == 0x7f);
}

std::string pta::escaped(StringRef Text) {
  std::string Result;
  for (unsigned char Byte : Text) {
    if (!needsEscape(Byte))
      Result += char(Byte);
    else if (Byte == '\\')
      Result += "\\\\";
    else
      Result += "\\x" + utohexstr(Byte, /*LowerCase=*/true, /*Width=*/2);
  }
  return Result;
}

std::string pta::counted(size_t Count, StringRef Noun) {
  return (Twine(Count) + " " + Noun + (Count == 1 ? "" : "s")).str();
}

StringRef pta::kindOf(const Root &Entry) {
  return Entry.Symbol == Program::External ? "runtime" : nameOf(Entry.Kind);
}

bool pta::isUnseen(const CallGraph &Graph, SymbolId Function) {
  return llvm::binary_search(Graph.UnseenFunctions, Function);
}

bool pta::isOpenGap(const CallGraph &Graph, const CallSite &Site) {
  return Site.isOpen() && !isUnseen(Graph, Site.Caller);
}

void pta::appendLine(TextBuffer &Out, Position Where) {
  for (uint32_t Number : {Where.Line, Where.Column}) {
    if (!Number)
      return;
    char Text[16] = {':'};
    Out.append(Text, std::to_chars(Text + 1, std::end(Text), Number).ptr);
  }
}

Listing::Listing(const Program &Input, const CallGraph &Graph)
    : Input(Input), Graph(Graph), Entries(Input.Symbols.size()) {
  for (StringRef File : Input.Files)
    Files.add(escape(File));
  for (const Root &Entry : Graph.Roots)
    list(Entry.Symbol);
  for (SymbolId Function : Graph.UnseenFunctions)
    list(Function);
  for (auto [Index, Site] : enumerate(Graph.Sites)) {
    list(Site.Caller);
    if (!Entries[Site.Caller].NumSites++)
      Entries[Site.Caller].FirstSite = Index;
    if (Site.isOpen())
      list(Program::External);
    for (const Target &Edge : Graph.targetsOf(Site)) {
      list(Edge.Callee);
      mention(Edge.VTable);
      mention(Edge.Origin);
    }
  }
  llvm::sort(Functions,
             [&](SymbolId A, SymbolId B) { return name(A) < name(B); });
  for (auto [Rank, Function] : enumerate(Functions))
    Entries[Function].Rank = Rank;
}

StringRef Listing::escape(StringRef Text) {
  // With no early exit, this loop is vectorised.
  uint8_t Found = 0;
  for (char Byte : Text)
    Found |= needsEscape(Byte);
  return Found ? StringSaver(Storage).save(escaped(Text)) : Text;
}

void Listing::mention(SymbolId Id) {
  if (Id != SymbolId::None && Entries[Id].Name.empty())
    Entries[Id].Name = escape(Input.Symbols[Id].Name);
}

void Listing::list(SymbolId Function) {
  if (Entries[Function].Rank != Unlisted)
    return;
  Entries[Function].Rank = Functions.size();
  Functions.push_back(Function);
  mention(Function);
}

size_t Listing::numReachable() const {
  return Functions.size() - (rank(Program::External) != Unlisted);
}

ArrayRef<CallSite> Listing::sitesOf(SymbolId Function) const {
  const Entry &Found = Entries[Function];
  return ArrayRef(Graph.Sites).slice(Found.FirstSite, Found.NumSites);
}

SmallVector<Target> Listing::targetsOf(const CallSite &Site) const {
  SmallVector<Target> Sorted(Graph.targetsOf(Site));
  std::ranges::sort(Sorted, {}, [&](const Target &Edge) {
    return std::tuple(rank(Edge.Callee), Edge.VTable, Edge.Origin);
  });
  return Sorted;
}

std::vector<Root> Listing::roots() const {
  std::vector<Root> Sorted = Graph.Roots;
  auto Key = [&](const Root &Entry) {
    return std::pair(rank(Entry.Symbol), kindOf(Entry));
  };
  std::ranges::sort(Sorted, {}, Key);
  Sorted.erase(std::ranges::unique(Sorted, {}, Key).begin(), Sorted.end());
  return Sorted;
}

std::string Listing::readableName(SymbolId Id) const {
  return escaped(demangle(Input.Symbols[Id].Name));
}

std::string Listing::position(Position Where) const {
  TextBuffer Result;
  appendPosition(Result, Where);
  return std::string(Result);
}

void Listing::appendPosition(TextBuffer &Out, Position Where) const {
  if (Where.File != FileId::None)
    appendLine(Out += Files[Where.File], Where);
}
