//===- Report.cpp - Chooses a format, and names what all formats share ----===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "pta/Report/Report.h"
#include "HTML.h"
#include "Listing.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace pta;

static std::optional<Format> findFormat(StringRef Name) {
  return StringSwitch<std::optional<Format>>(Name)
      .CaseLower("text", Format::Text)
      .CaseLower("tsv", Format::TSV)
      .CaseLower("json", Format::JSON)
      .CaseLower("dot", Format::DOT)
      .CaseLower("html", Format::HTML)
      .Default(std::nullopt);
}

Expected<Format> pta::parseFormat(StringRef Name) {
  std::optional<Format> Found = findFormat(Name);
  if (!Found)
    return createStringError(
        "unknown format '" + escaped(Name) +
        "'; the formats are text, tsv, json, dot and html");
  if (Error Missing = checkAvailable(*Found))
    return Missing;
  return *Found;
}

Error pta::checkAvailable(Format Form) {
  if (Form != Format::HTML || hasLayoutLibrary())
    return Error::success();
  return createStringError(
      "this build cannot write HTML; install the Debian package "
      "node-dagre-layout, then configure and build PTA again");
}

Format pta::formatOfPath(StringRef Path) {
  return findFormat(sys::path::extension(Path).substr(1))
      .value_or(Format::Text);
}

void pta::writeGraph(const Program &Input, const CallGraph &Graph, Format Form,
                     raw_ostream &Out) {
  Listing List(Input, Graph);
  switch (Form) {
  case Format::Text:
    return writeText(List, Out);
  case Format::TSV:
    return writeTSV(List, Out);
  case Format::JSON:
    return writeJSON(List, Out);
  case Format::DOT:
    return writeDOT(List, Out);
  case Format::HTML:
    return writeHTML(List, Out);
  }
}

StringRef pta::nameOf(EdgeKind Kind) {
  switch (Kind) {
  case EdgeKind::Direct:
    return "direct";
  case EdgeKind::Virtual:
    return "virtual";
  case EdgeKind::Indirect:
    return "indirect";
  case EdgeKind::Callback:
    return "callback";
  }
  llvm_unreachable("unknown kind of edge");
}

StringRef pta::nameOf(RootKind Kind) {
  switch (Kind) {
  case RootKind::Main:
    return "main";
  case RootKind::Initializer:
    return "initializer";
  case RootKind::Export:
    return "export";
  case RootKind::Test:
    return "test";
  case RootKind::User:
    return "user";
  }
  llvm_unreachable("unknown kind of root");
}

StringRef pta::nameOf(OpenReason Reason) {
  switch (Reason) {
  case OpenReason::Complete:
    return "complete";
  case OpenReason::UnseenPointer:
    return "unseen-pointer";
  case OpenReason::LibraryClass:
    return "library-class";
  case OpenReason::SymbolLookup:
    return "symbol-lookup";
  case OpenReason::InlineAssembly:
    return "inline-assembly";
  case OpenReason::Unresolved:
    return "unresolved";
  case OpenReason::NotAnalyzed:
    return "not-analysed";
  }
  llvm_unreachable("unknown reason");
}

const CallSite *pta::findSite(const CallGraph &Graph, SymbolId Caller,
                              uint32_t Index) {
  auto Key = [](const CallSite &Entry) {
    return std::pair(Entry.Caller, Entry.Index);
  };
  std::pair Wanted(Caller, Index);
  auto Found = std::ranges::lower_bound(Graph.Sites, Wanted, {}, Key);
  return Found != Graph.Sites.end() && Key(*Found) == Wanted ? &*Found
                                                             : nullptr;
}

std::string pta::justificationOf(const Program &, const CallGraph &Graph,
                                 const CallSite &Site) {
  if (Site.Kind == EdgeKind::Direct)
    return "direct";
  if (Site.Kind == EdgeKind::Callback && Site.Caller != Program::External &&
      !isUnseen(Graph, Site.Caller))
    return "model";
  return (Site.Coarsened ? Graph.Answered : Graph.Requested).name();
}

std::string pta::provenanceOf(const Program &Input, const CallGraph &Graph,
                              const CallSite &Site, const Target &Edge) {
  struct {
    const Program &Input;

    StringRef name(SymbolId Id) const { return Input.Symbols[Id].Name; }
    void appendPosition(TextBuffer &Out, Position Where) const {
      appendLine(Out += Input.Files[Where.File], Where);
    }
  } Unescaped{Input};
  TextBuffer Result(justificationOf(Input, Graph, Site));
  appendEvidence(Result, Site, Edge, Unescaped);
  return std::string(Result);
}
