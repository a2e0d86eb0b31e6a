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
  Expected<PolicyResult> Checked = checkPolicy(Input, Rules, Precision, Build);
  if (!Checked)
    return Checked.takeError();

  Answer.Goals = Bound->Forbidden;
  Answer.Unbounded = std::move(Checked->Rules.front());
  if (Answer.Unbounded.Outcome == Verdict::Holds)
    Answer.Outcome = Reachability::NotReachable;
  else
    findWitnesses(Input, *Bound, Answer);
  return Answer;
}
