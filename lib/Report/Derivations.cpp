//===- Derivations.cpp - Shows why an edge exists -------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "JSONValues.h"
#include "Listing.h"
#include "pta/Facts/FunctionName.h"
#include "pta/Report/Inquiry.h"

using namespace llvm;
using namespace pta;

static constexpr StringLiteral StepNames[] = {
    "allocate", "declare", "take-address", "construct", "assign",
    "offset",   "store",   "load",         "pass",      "return",
    "escape",   "arrive",  "mix",          "match",     "call"};
static_assert(std::size(StepNames) == Step::Call + 1);

static const CallSite &siteOf(const CallGraph &Graph, const Derivation &Found) {
  return *std::ranges::lower_bound(
      Graph.Sites, std::pair(Found.Caller, Found.Index), {},
      [](const CallSite &Site) { return std::pair(Site.Caller, Site.Index); });
}

static std::string describe(const Styler &Text, const Step &What) {
  bool Named = What.Subject != SymbolId::None;
  std::string Subject = Named ? Text.name(What.Subject, Tone::Plain) : "";
  std::string Memory =
      What.Field == MemberId::None
          ? "memory"
          : "the field at offset " +
                std::to_string(Text.Input.Members[What.Field].Offset);
  switch (What.Form) {
  case Step::Allocate:
    return Named ? "allocated by " + Subject : "allocated";
  case Step::Declare:
    return "a local variable";
  case Step::TakeAddress:
    return "address of " + (Named ? Subject : "a variable of the library") +
           (What.Within == Program::External ? " known by name" : " taken");
  case Step::Construct:
    return "constructed with " + Subject;
  case Step::Assign:
    return "assigned";
  case Step::Offset:
    return What.Field == MemberId::None ? "moved within its object"
                                        : "moved to " + Memory;
  case Step::Store:
    return "stored in " + Memory;
  case Step::Load:
    return "read from " + Memory;
  case Step::Pass:
    return "passed to " + Subject;
  case Step::Return:
    return "returned by " + Subject;
  case Step::Escape:
    return "given to " + (Named ? Subject + ", which is " : "") + "unseen code";
  case Step::Arrive:
    return "comes from " + (Named ? Subject + ", which is " : "") +
           "unseen code";
  case Step::Mix:
    return Text.paint(Tone::Doubtful,
                      "this tier does not tell that memory from the next");
  case Step::Match:
    return Text.paint(
        Tone::Doubtful,
        "its type fits the call; this tier does not follow it there");
  case Step::Call:
    return "calls " + Text.name(What.Subject);
  }
  llvm_unreachable("unknown kind of step");
}

static void writeSteps(const Styler &Text, ArrayRef<Step> Steps,
                       raw_ostream &Out) {
  auto IsStandard = [&](const Step &What) {
    return What.Within != SymbolId::None && What.Form != Step::Call &&
           isInStandardLibrary(Text.Input.Symbols[What.Within].Name);
  };
  SymbolId Shown = SymbolId::None;
  for (ArrayRef<Step> Rest = Steps; !Rest.empty();) {
    // The first step says what travels, so it always shows.
    size_t Run = Text.Style.Verbose || Rest.size() == Steps.size()
                     ? 0
                     : Rest.take_while(IsStandard).size();
    if (Run > 1) {
      Out << "  "
          << Text.paint(Tone::Faint,
                        ".. " + counted(Run, "step") + " inside std::")
          << '\n';
      Rest = Rest.drop_front(Run);
      Shown = SymbolId::None;
      continue;
    }
    const Step &Next = Rest.front();
    if (std::exchange(Shown, Next.Within) != Next.Within &&
        Next.Within != SymbolId::None)
      Out << "  in " << Text.name(Next.Within) << '\n';
    Out << "    " << describe(Text, Next) << Text.at(Next.Where) << '\n';
    Rest = Rest.drop_front();
  }
}

void pta::writeDerivations(const Styler &Text, const CallGraph &Graph,
                           ArrayRef<Derivation> Found, bool Truncated,
                           raw_ostream &Out) {
  for (const Derivation &Each : Found) {
    const CallSite &Site = siteOf(Graph, Each);
    if (&Each != Found.begin())
      Out << '\n';
    Out << Text.name(Each.Caller) << " -> " << Text.name(Each.Callee) << "  ["
        << nameOf(Site.Kind);
    if (Site.Kind != EdgeKind::Direct)
      Out << ", " << justificationOf(Text.Input, Graph, Site);
    Out << (Site.Coarsened ? ", coarsened]\n" : "]\n");
    if (Site.Kind == EdgeKind::Virtual &&
        (Site.Coarsened ? Graph.Answered : Graph.Requested).Form == Tier::XTA)
      Out << "  "
          << Text.paint(
                 Tone::Doubtful,
                 "xta has one set of classes for all of a function's pointers")
          << '\n';
    writeSteps(Text, Each.Steps, Out);
  }
  if (Truncated)
    Out << "\nThere are more such edges; name fewer functions, or give "
           "--verbose.\n";
}

void pta::writeDerivationsAsJSON(const Program &Input, const CallGraph &Graph,
                                 ArrayRef<Derivation> Found, bool Truncated,
                                 raw_ostream &Stream) {
  json::OStream Out(Stream, 2);
  auto WriteStep = [&](const Step &What) {
    Out.attribute("step", StepNames[What.Form]);
    if (What.Within != SymbolId::None)
      writeFunction(Out, "in", Input, What.Within);
    writePosition(Out, "location", Input, What.Where);
    if (What.Subject != SymbolId::None)
      writeFunction(Out, "subject", Input, What.Subject);
    if (What.Field != MemberId::None)
      Out.attribute("fieldOffset", Input.Members[What.Field].Offset);
  };
  Out.object([&] {
    writeFormat(Out, "pta-why");
    Out.attribute("requestedTier", Graph.Requested.name());
    Out.attribute("tier", Graph.Answered.name());
    Out.attribute("truncated", Truncated);
    Out.attributeArray("edges", [&] {
      for (const Derivation &Each : Found)
        Out.object([&] {
          writeSiteKeys(Out, Input, Graph, siteOf(Graph, Each));
          writeFunction(Out, "callee", Input, Each.Callee);
          Out.attributeArray("steps", [&] {
            for (const Step &What : Each.Steps)
              Out.object([&] { WriteStep(What); });
          });
        });
    });
  });
  Stream << '\n';
}
