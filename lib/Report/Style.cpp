//===- Style.cpp - How answers look, as text and as JSON ------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "pta/Report/Style.h"
#include "JSONValues.h"
#include "Listing.h"
#include "pta/Query/Names.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace pta;

std::string pta::paint(TextStyle Style, Tone Color, const Twine &Text) {
  // The parameters of ECMA-48's "select graphic rendition", by Tone.
  static constexpr StringLiteral Codes[] = {"",   "1",  "2",   "36",
                                            "32", "33", "1;31"};
  std::string Plain = escaped(Text.str());
  if (!Style.Color || Color == Tone::Plain || Plain.empty())
    return Plain;
  return ("\033[" + Codes[size_t(Color)] + "m" + Plain + "\033[0m").str();
}

std::string Styler::paint(Tone Color, const Twine &Text) const {
  return pta::paint(Style, Color, Text);
}

std::string Styler::name(SymbolId Id, Tone Color) const {
  StringRef Name = Input.Symbols[Id].Name;
  return paint(Color, Style.Verbose ? demangle(Name) : shortName(Name));
}

std::string Styler::place(Position Where) const {
  if (Where.File == FileId::None)
    return "";
  TextBuffer Text(Input.Files[Where.File]);
  appendLine(Text, Where);
  return paint(Tone::Place, Text);
}

std::string Styler::at(Position Where) const {
  return Where.File == FileId::None ? "" : " at " + place(Where);
}

StringRef pta::causeOf(OpenReason Reason) {
  switch (Reason) {
  case OpenReason::UnseenPointer:
    return "a pointer from unseen code";
  case OpenReason::LibraryClass:
    return "a class of a library without facts";
  case OpenReason::SymbolLookup:
    return "dlsym";
  case OpenReason::InlineAssembly:
    return "inline assembly";
  case OpenReason::Unresolved:
    return "a call with no known target";
  case OpenReason::NotAnalyzed:
    return "a call that the tier does not resolve";
  case OpenReason::Complete:
    break;
  }
  llvm_unreachable("a complete site has no cause");
}

std::string Styler::obstacle(const CallSite &Open) const {
  return causeOf(Open.Open).str() + at(Open.Where) + " in " +
         name(Open.Caller, Tone::Plain);
}

std::string Styler::evidence(const Target &Edge) const {
  std::string Text;
  if (Edge.VTable != SymbolId::None) {
    std::string Table = name(Edge.VTable, Tone::Plain);
    StringRef Class = Table;
    Text += Class.consume_front("vtable for ") ? "class " : "";
    Text +=
        Style.Verbose ? Class.str() : shortName(FunctionName::ofText(Class));
  }
  if (Edge.OriginAt.File != FileId::None) {
    // A second whole path would make most lines wrap.
    StringRef File = Input.Files[Edge.OriginAt.File];
    TextBuffer Place(Style.Verbose ? File : sys::path::filename(File));
    appendLine(Place, Edge.OriginAt);
    Text += " from " + paint(Tone::Place, Place);
  } else if (Edge.Origin != SymbolId::None) {
    Text += " from " + name(Edge.Origin, Tone::Plain);
  }
  return StringRef(Text).ltrim().str();
}

std::string Styler::provenance(const CallGraph &Graph,
                               const CallSite &Site) const {
  return justificationOf(Input, Graph, Site) +
         (Site.Coarsened ? " (coarsened)" : "");
}

std::string Styler::label(const CallGraph &Graph, const CallEdge &Edge) const {
  const CallSite &Site = *Edge.Site;
  if (!Edge.Evidence)
    return paint(Tone::Doubtful, isUnseen(Graph, Site.Caller)
                                     ? "no facts and no model"
                                     : "open: " + causeOf(Site.Open).str());
  if (Site.Kind == EdgeKind::Direct)
    return paint(Tone::Good, "direct");
  std::string Certainty =
      Edge.isExact()      ? "exact"
      : Site.isOpen()     ? "conservative: open site"
      : Edge.isExternal() ? "conservative: unseen code may call it"
      : Site.Kind == EdgeKind::Callback
          ? "conservative: some caller hands it over"
          : "conservative: 1 of " + std::to_string(Site.NumTargets);
  std::string Evidence = evidence(*Edge.Evidence);
  return paint(Edge.isExact() ? Tone::Good : Tone::Doubtful,
               nameOf(Site.Kind) + ", " + Certainty) +
         "; " + provenance(Graph, Site) + (Evidence.empty() ? "" : ", ") +
         Evidence;
}

std::string pta::summarizePath(const CallPath &Path) {
  size_t Doubts =
      Path.Edges.size() - count_if(Path.Edges, std::mem_fn(&CallEdge::isExact));
  return counted(Path.Edges.size(), "call") + ", " +
         (Doubts ? std::to_string(Doubts) + " conservative" : "exact");
}

/// How many of \p Edges make one line: the first, and those that only lead on
/// from a thunk or to another variant.
static size_t lengthOfHop(const Program &Input, ArrayRef<CallEdge> Edges) {
  return 1 +
         Edges.drop_front()
             .take_while([&](const CallEdge &Edge) {
               StringRef Caller = Input.Symbols[Edge.caller()].Name;
               return Edge.Site->Kind == EdgeKind::Direct &&
                      (isThunk(Caller) ||
                       areVariants(Caller, Input.Symbols[Edge.callee()].Name));
             })
             .size();
}

/// How many of \p Edges stay inside the standard library. The last edge of a
/// path is always shown.
static size_t lengthOfStandardRun(const Program &Input,
                                  ArrayRef<CallEdge> Edges) {
  return Edges.drop_back()
      .take_while([&](const CallEdge &Edge) {
        return isInStandardLibrary(Input.Symbols[Edge.caller()].Name) &&
               isInStandardLibrary(Input.Symbols[Edge.callee()].Name);
      })
      .size();
}

void pta::writePath(const Styler &Text, const CallGraph &Graph,
                    const CallPath &Path, raw_ostream &Out, unsigned Indent) {
  const Program &Input = Text.Input;
  bool Folds = !Text.Style.Verbose;
  Out.indent(Indent) << Text.name(Path.Start)
                     << Text.at(Input.Symbols[Path.Start].Where) << '\n';
  for (ArrayRef<CallEdge> Rest = Path.Edges; !Rest.empty();) {
    Out.indent(Indent + 2);
    if (size_t Run = Folds ? lengthOfStandardRun(Input, Rest) : 0) {
      size_t Doubts = count_if(Rest.take_front(Run), [](const CallEdge &Edge) {
        return !Edge.isExact();
      });
      Out << Text.paint(Tone::Faint,
                        ".. " + counted(Run, "call") + " inside std::");
      if (Doubts)
        Out << "  ["
            << Text.paint(Tone::Doubtful, Twine(Doubts) + " conservative")
            << ']';
      Out << '\n';
      Rest = Rest.drop_front(Run);
      continue;
    }
    size_t Length = Folds ? lengthOfHop(Input, Rest) : 1;
    Out << "-> " << Text.name(Rest[Length - 1].callee())
        << Text.at(Rest.front().Site->Where) << "  ["
        << Text.label(Graph, Rest.front()) << "]\n";
    Rest = Rest.drop_front(Length);
  }
}

void pta::writeNameKeys(json::OStream &Out, StringRef LinkageName) {
  Out.attribute("name", jsonText(LinkageName));
  Out.attribute("demangled", jsonText(demangle(LinkageName)));
}

void pta::writeFunctionKeys(json::OStream &Out, const Program &Input,
                            SymbolId Function) {
  const Symbol &Described = Input.Symbols[Function];
  writeNameKeys(Out, Described.Name);
  writePosition(Out, "location", Input, Described.Where);
}

void pta::writeFunction(json::OStream &Out, StringRef Key, const Program &Input,
                        SymbolId Function) {
  Out.attributeObject(Key, [&] { writeFunctionKeys(Out, Input, Function); });
}

void pta::writeFunctions(json::OStream &Out, StringRef Key,
                         const Program &Input, ArrayRef<SymbolId> Functions) {
  Out.attributeArray(Key, [&] {
    for (SymbolId Function : Functions)
      Out.object([&] { writeFunctionKeys(Out, Input, Function); });
  });
}

void pta::writeSiteKeys(json::OStream &Out, const Program &Input,
                        const CallGraph &Graph, const CallSite &Site) {
  writeFunction(Out, "caller", Input, Site.Caller);
  Out.attribute("kind", nameOf(Site.Kind));
  Out.attribute("provenance", justificationOf(Input, Graph, Site));
  writePosition(Out, "location", Input, Site.Where);
  Out.attribute("coarsened", Site.Coarsened);
  Out.attribute("open", Site.isOpen());
  if (Site.isOpen())
    Out.attribute("reason", nameOf(Site.Open));
}

void pta::writeTargetKeys(json::OStream &Out, const Program &Input,
                          const CallEdge &Edge) {
  writeFunction(Out, "callee", Input, Edge.callee());
  Out.attribute("exact", Edge.isExact());
  if (!Edge.Evidence)
    return;
  for (auto [Key, Id] : {std::pair("vtable", Edge.Evidence->VTable),
                         std::pair("origin", Edge.Evidence->Origin)})
    if (Id != SymbolId::None)
      Out.attribute(Key, jsonText(Input.Symbols[Id].Name));
  writePosition(Out, "originLocation", Input, Edge.Evidence->OriginAt);
}

void pta::writeEdge(json::OStream &Out, const Program &Input,
                    const CallGraph &Graph, const CallEdge &Edge) {
  Out.object([&] {
    writeSiteKeys(Out, Input, Graph, *Edge.Site);
    writeTargetKeys(Out, Input, Edge);
  });
}

void pta::writePath(json::OStream &Out, const Program &Input,
                    const CallGraph &Graph, const CallPath &Path) {
  Out.object([&] {
    writeFunction(Out, "start", Input, Path.Start);
    Out.attribute("exact", Path.isExact());
    Out.attributeArray("calls", [&] {
      for (const CallEdge &Edge : Path.Edges)
        writeEdge(Out, Input, Graph, Edge);
    });
  });
}
