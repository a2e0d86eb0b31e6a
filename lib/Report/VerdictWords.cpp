//===- VerdictWords.cpp - The sentences that verdicts are given in --------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "VerdictWords.h"
#include "Listing.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace pta;

static constexpr size_t MaxShownNames = 6;

StringRef pta::nameOf(Verdict Outcome) {
  switch (Outcome) {
  case Verdict::Holds:
    return "holds";
  case Verdict::Unknown:
    return "unknown";
  case Verdict::Violated:
    return "violated";
  }
  llvm_unreachable("unknown verdict");
}

/// Sorted, and cut short unless verbose.
static std::string joinNames(const Styler &Text,
                             std::vector<std::string> Names) {
  sort(Names);
  Names.erase(llvm::unique(Names), Names.end());
  if (Text.Style.Verbose || Names.size() <= MaxShownNames + 1)
    return join(Names, ", ");
  return join(ArrayRef(Names).take_front(MaxShownNames), ", ") + " and " +
         std::to_string(Names.size() - MaxShownNames) + " more";
}

static std::string joinFunctions(const Styler &Text, const auto &Functions) {
  std::vector<std::string> Names;
  for (SymbolId Function : Functions)
    Names.push_back(Text.name(Function, Tone::Plain));
  return joinNames(Text, std::move(Names));
}

static std::string placeOf(const Styler &Text, const CallSite &Site) {
  return Text.at(Site.Where) + " in " + Text.name(Site.Caller, Tone::Plain);
}

static std::string joinCalls(const Styler &Text, const std::string &Callee,
                             ArrayRef<const CallSite *> Sites) {
  std::vector<std::string> Calls;
  for (const CallSite *Site : Sites)
    Calls.push_back(Callee + placeOf(Text, *Site));
  return joinNames(Text, std::move(Calls));
}

std::string pta::describeTier(const CallGraph &Graph) {
  std::string Result = "under " + Graph.Requested.name();
  if (Graph.isCoarsened())
    Result += " (coarsened to " + Graph.Answered.name() + ")";
  return Result;
}

size_t pta::countObstacles(const RuleResult &Result) {
  return Result.CutByDepth + Result.CutByExactness + Result.LoadsMayLead +
         Result.Exposed.size() + Result.OpenSites.size();
}

std::vector<Obstacle>
pta::listObstacles(const Styler &Text, const RuleResult &Result, size_t Limit) {
  std::vector<Obstacle> List;
  if (Result.CutByDepth)
    List.push_back(
        {"max-depth", "'max-depth: " + utostr(*Result.Checked->MaxDepth) +
                          "', which leaves out a path of " +
                          counted(Result.Paths.front().Edges.size(), "call")});
  if (Result.CutByExactness)
    List.push_back(
        {"edges", "'edges: exact', which leaves out a conservative path"});
  auto AddSites = [&](ArrayRef<const CallSite *> Sites) {
    for (const CallSite *Open : Sites)
      List.push_back(
          {"open-site", Text.obstacle(*Open), Open->Caller, Open->Where, Open});
  };
  ArrayRef Sites = ArrayRef(Result.OpenSites).take_front(Limit);
  ArrayRef Lookups = Sites.take_while([](const CallSite *Open) {
    return Open->Open == OpenReason::SymbolLookup;
  });
  AddSites(Lookups);
  for (const Target &Taken : Result.Exposed)
    List.push_back({"address-taken",
                    "the address of " + Text.name(Taken.Callee, Tone::Plain) +
                        Text.at(Taken.OriginAt) + " in " +
                        Text.name(Taken.Origin, Tone::Plain) +
                        ", which unseen code may get and call",
                    Taken.Origin, Taken.OriginAt});
  if (Result.LoadsMayLead) {
    const CallSite &Load = *Result.Loads.front();
    List.push_back({"loaded-code",
                    "the code that is loaded" + placeOf(Text, Load),
                    Load.Caller, Load.Where});
  }
  AddSites(Sites.drop_front(Lookups.size()));
  List.resize(std::min(List.size(), Limit));
  return List;
}

std::string pta::describeVerdict(const Styler &Text, const RuleResult &Result) {
  StringRef Word = nameOf(Result.Outcome);
  std::string Under = describeTier(*Result.Graph);
  if (Result.Outcome == Verdict::Holds)
    return Text.paint(Tone::Good, Word) + ": not reachable " + Under;
  if (Result.Outcome == Verdict::Unknown)
    return Text.paint(Tone::Doubtful, Word) + " because of " +
           listObstacles(Text, Result, 1).front().Cause + ", " + Under;
  bool IsExact = any_of(Result.Paths, std::mem_fn(&CallPath::isExact));
  auto Best = make_filter_range(Result.Paths, [&](const CallPath &Path) {
    return Path.isExact() == IsExact;
  });
  return Text.paint(Tone::Bad, Word) +
         (IsExact ? ": an exact path reaches "
                  : ": a conservative path reaches ") +
         joinFunctions(Text, map_range(Best, std::mem_fn(&CallPath::goal))) +
         " " + Under;
}

std::vector<std::string> pta::listCaveats(const Styler &Text,
                                          const RuleResult &Result) {
  std::vector<std::string> Lines;
  if (!Result.AddedRoots.empty())
    Lines.push_back("reached by no production root, so analysed with unknown "
                    "arguments: " +
                    joinFunctions(Text, Result.AddedRoots));
  if (Result.OmitsIndirectPaths)
    Lines.emplace_back("only paths of direct calls are shown, which no tier "
                       "can remove; a 'tier' shows others too");
  if (!Result.Lookups.empty())
    Lines.push_back("pointers from unseen code include the results of " +
                    joinCalls(Text, "dlsym", Result.Lookups));
  if (Result.Outcome != Verdict::Holds && Result.Graph->isCoarsened())
    Lines.emplace_back("the budget ran out; a larger --budget may remove paths "
                       "and close sites");
  // What else might be reached matters little once something is.
  if (Result.Outcome == Verdict::Violated && !Text.Style.Verbose)
    return Lines;
  if (!Result.UnseenFunctions.empty())
    Lines.push_back("reached, but not seen inside: " +
                    joinFunctions(Text, Result.UnseenFunctions));
  if (!Result.Loads.empty())
    Lines.push_back("not seen unless it is an input: what is loaded by " +
                    joinCalls(Text, "dlopen", Result.Loads));
  if (Result.NumOtherOpenSites)
    Lines.push_back("unseen code is also entered at " +
                    counted(Result.NumOtherOpenSites, "open site") +
                    "; see 'pta gaps'");
  return Lines;
}

std::string pta::summarizeVerdicts(const PolicyResult &Result) {
  SmallVector<std::string> Parts;
  for (Verdict Outcome : {Verdict::Violated, Verdict::Unknown, Verdict::Holds})
    if (size_t Count =
            std::ranges::count(Result.Rules, Outcome, &RuleResult::Outcome))
      Parts.push_back(utostr(Count) + " " +
                      (Outcome == Verdict::Holds && Count > 1
                           ? "hold"
                           : nameOf(Outcome).str()));
  size_t NumWarnings = 0;
  for (const RuleResult &Each : Result.Rules)
    NumWarnings += Each.Warnings.size();
  return counted(Result.Rules.size(), "rule") + ": " + join(Parts, ", ") +
         (NumWarnings ? "; " + counted(NumWarnings, "warning") : "");
}
