//===- Reachability.cpp - Whether some functions can reach others ---------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "pta/Query/Reachability.h"
#include "CheckRule.h"
#include "pta/Query/Names.h"

using namespace llvm;
using namespace pta;

/// That a program never mentions `system` answers the question, while a method
/// that it lacks is a slip.
static bool mayNameLibraryFunction(StringRef Name) {
  Name = Name.trim();
  Name.consume_front("::");
  return !Name.empty() &&
         (!Name.split('(').first.contains(':') || Name.starts_with("std::"));
}

static Rule ruleOf(const PathQuestion &Asked) {
  Rule Forbids;
  for (auto [Texts, Names] :
       {std::pair(&Asked.From, &Forbids.From),
        std::pair(&Asked.To, &Forbids.Forbid),
        std::pair(&Asked.ExceptThrough, &Forbids.ExceptThrough)})
    for (const std::string &Text : *Texts)
      Names->emplace_back().Text = Text;
  Forbids.IncludeTests = true;
  Forbids.MaxPaths = 1;
  return Forbids;
}

static void findWitnesses(const Program &Input, const BoundRule &Bound,
                          PathAnswer &Answer) {
  GraphIndex Index(Input, *Answer.Unbounded.Graph);
  bool HasPath = Answer.Unbounded.Outcome == Verdict::Violated;
  PathQuery Query = Answer.Asked.Bounds;
  Query.CountsStart = Bound.From.empty();
  Query.From = Query.CountsStart ? Index.roots(/*WithTests=*/true) : Bound.From;
  Query.To = Bound.Forbidden;
  Query.Avoid = Bound.Avoided;
  Query.LeavesOpenSites = !HasPath;
  Answer.Found = findPaths(Index, Query);
  if (HasPath && !Answer.Found.Paths.empty())
    Answer.Outcome = Reachability::Reachable;
}

/// Checks the one rule of \p Rules. Starts that no root reaches take two
/// graphs: one to find that out, and one with them as roots. If `rta` reaches
/// none, no finer tier does, and its graph, which costs little, serves as the
/// first.
static Expected<RuleResult> checkRule(Program &Input, const Policy &Rules,
                                      ArrayRef<SymbolId> Starts, Tier Precision,
                                      GraphBuilder Build) {
  bool IsCheap =
      is_contained({Tier::Direct, Tier::CHA, Tier::RTA}, Precision.Form);
  size_t NumRoots = Input.Roots.size();
  auto BuildLeast = [&](Tier Rung) -> Expected<CallGraph> {
    if (IsCheap || Starts.empty() || Input.Roots.size() != NumRoots)
      return Build(Rung);
    Expected<CallGraph> Coarse = Build({Tier::RTA});
    if (!Coarse)
      return Coarse;
    GraphIndex Index(Input, *Coarse);
    if (none_of(Starts, [&](SymbolId Id) { return Index.isReachable(Id); }))
      return Coarse;
    return Build(Rung);
  };
  Expected<PolicyResult> Checked =
      checkPolicy(Input, Rules, Precision, BuildLeast);
  if (!Checked)
    return Checked.takeError();
  return std::move(Checked->Rules.front());
}

Expected<CoveringGraph> pta::coverFunctions(Program &Input, StringRef Name,
                                            Tier Precision,
                                            GraphBuilder Build) {
  CoveringGraph Result;
  if (Error Failed = requireFunctions(Input, Name).moveInto(Result.Functions))
    return Failed;
  std::vector<SymbolId> Starts = Result.Functions;
  erase_if(Starts, [&](SymbolId Id) {
    return Input.Symbols[Id].Form != Symbol::Function ||
           !Input.Symbols[Id].isDefined();
  });
  PathQuestion Asked;
  if (!Starts.empty())
    Asked.From.push_back(Name.str());
  Policy Rules = {"", {ruleOf(Asked)}};
  Expected<RuleResult> Checked =
      checkRule(Input, Rules, Starts, Precision, Build);
  if (!Checked)
    return Checked.takeError();
  Result.AddedRoots = std::move(Checked->AddedRoots);
  Result.Graph = std::move(Checked->Graph);
  return Result;
}

Expected<PathAnswer> pta::answerQuestion(Program &Input, PathQuestion Asked,
                                         Tier Precision, GraphBuilder Build) {
  for (const std::string &Name : Asked.To)
    if (!mayNameLibraryFunction(Name))
      if (Error Failed = requireFunctions(Input, Name).takeError())
        return Failed;
  PathAnswer Answer = {.Asked = std::move(Asked),
                       .Rules = std::make_unique<Policy>()};
  Policy &Rules = *Answer.Rules;
  Rules.Rules.push_back(ruleOf(Answer.Asked));
  Expected<BoundRule> Bound = bindRule(Input, Rules, Rules.Rules.front());
  if (!Bound) // Leaves out the place, since there is no file.
    return createStringError(
        Twine(StringRef(toString(Bound.takeError())).split(": ").second));
  if (Error Failed = checkRule(Input, Rules, Bound->From, Precision, Build)
                         .moveInto(Answer.Unbounded))
    return Failed;

  Answer.Goals = Bound->Forbidden;
  if (Answer.Unbounded.Outcome == Verdict::Holds)
    Answer.Outcome = Reachability::NotReachable;
  else
    findWitnesses(Input, *Bound, Answer);
  return Answer;
}
