//===- Check.cpp - Climbs the ladder for each rule ------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The rungs are `rta`, `andersen` and `selective`. The other tiers keep every
/// edge that `andersen` has, so they could decide nothing more, and the first
/// is there because it is cheap. Climbing ends when the rule holds, when direct
/// calls violate it, or when `andersen` runs out of budget, because `selective`
/// starts from its answer.
///
/// A graph has the calls of reachable functions only, so a rule that starts
/// elsewhere would hold for want of edges. It gets a graph in which those
/// starts are roots. Other rules do not see that graph, which is less precise.
//===----------------------------------------------------------------------===//

#include "CheckRule.h"
#include "llvm/Support/SaveAndRestore.h"
#include <deque>

using namespace llvm;
using namespace pta;

static constexpr Tier Ladder[] = {
    {Tier::RTA}, {Tier::Andersen}, {Tier::Selective}};

namespace {

class Checker {
public:
  Checker(Program &Input, GraphBuilder Build) : Input(Input), Build(Build) {}

  Expected<RuleResult> check(const BoundRule &Bound, ArrayRef<Tier> Rungs);

private:
  struct Solved {
    std::vector<SymbolId> AddedRoots;
    std::shared_ptr<const CallGraph> Graph;
    GraphIndex Index;
  };

  Expected<const Solved &> solve(Tier Rung, ArrayRef<SymbolId> AddedRoots);
  Expected<const Solved &> judgeAt(Tier Rung, const BoundRule &Bound,
                                   RuleResult &Result);

  Program &Input;
  GraphBuilder Build;
  std::deque<Solved> Graphs;
};

} // namespace

/// Whoever calls a method has an object of a class that has the method.
static std::vector<Root> rootsWith(const Program &Input,
                                   ArrayRef<SymbolId> Functions) {
  std::vector<Root> Roots = Input.Roots;
  if (Functions.empty())
    return Roots;
  for (SymbolId Function : Functions)
    Roots.push_back({Function, RootKind::User});
  for (SymbolId Id : Input.Symbols.ids())
    if (Input.Symbols[Id].is(Symbol::VTable) &&
        any_of(Input.body(Id).Pointees, [&](const Pointee &Slot) {
          return binary_search(Functions, Slot.Target);
        }))
      Roots.push_back({Id, RootKind::Export});
  return Roots;
}

Expected<const Checker::Solved &>
Checker::solve(Tier Rung, ArrayRef<SymbolId> AddedRoots) {
  for (const Solved &Known : Graphs)
    if (Known.Graph->Requested == Rung && equal(Known.AddedRoots, AddedRoots))
      return Known;
  // As in a library, the missing callers may have subclasses of their own.
  SaveAndRestore Roots(Input.Roots, rootsWith(Input, AddedRoots));
  SaveAndRestore Library(Input.IsLibrary,
                         Input.IsLibrary || !AddedRoots.empty());
  Expected<CallGraph> Built = Build(Rung);
  if (!Built)
    return Built.takeError();
  auto Graph = std::make_shared<const CallGraph>(std::move(*Built));
  Graphs.push_back({AddedRoots, Graph, GraphIndex(Input, *Graph)});
  return Graphs.back();
}

/// A start that only tests call gets only their arguments, so unless they count
/// it needs to be a root too.
static std::vector<SymbolId> unreachedStarts(const GraphIndex &Index,
                                             const BoundRule &Bound) {
  if (Bound.From.empty())
    return {};
  BitVector Reached = Index.reachableFrom(
      Index.roots(Bound.Source->IncludeTests), Bound.AvoidedTests);
  std::vector<SymbolId> Starts;
  for (SymbolId Start : Bound.From)
    if (!Reached[raw(Start)] && Index.Input.Symbols[Start].isDefined())
      Starts.push_back(Start);
  return Starts;
}

Expected<const Checker::Solved &>
Checker::judgeAt(Tier Rung, const BoundRule &Bound, RuleResult &Result) {
  Expected<const Solved &> Plain = solve(Rung, {});
  if (!Plain)
    return Plain;
  Result = judge(Plain->Index, Bound, {});
  // More roots only add paths.
  if (Result.Outcome == Verdict::Violated)
    return Plain;
  std::vector<SymbolId> Unreached = unreachedStarts(Plain->Index, Bound);
  if (Unreached.empty())
    return Plain;
  Expected<const Solved &> Rooted = solve(Rung, Unreached);
  if (Rooted)
    Result = judge(Rooted->Index, Bound, Unreached);
  return Rooted;
}

Expected<RuleResult> Checker::check(const BoundRule &Bound,
                                    ArrayRef<Tier> Rungs) {
  RuleResult Best;
  std::vector<Tier> Tried;
  for (Tier Rung : Rungs) {
    RuleResult Result;
    Expected<const Solved &> Used = judgeAt(Rung, Bound, Result);
    if (!Used)
      return Used.takeError();
    Tried.push_back(Rung);
    Result.Graph = Used->Graph;
    bool FellBack = Used->Graph->isCoarsened() &&
                    Used->Graph->Answered.Form != Tier::Andersen;
    Best = std::move(Result);
    if (Best.Outcome == Verdict::Holds || FellBack || Rung == Rungs.back() ||
        (Best.Outcome == Verdict::Violated &&
         keepDirectWitnesses(Used->Index, Bound, Best)))
      break;
  }
  Best.Tried = std::move(Tried);
  return Best;
}

Verdict PolicyResult::outcome() const {
  Verdict Worst = Verdict::Holds;
  for (const RuleResult &Each : Rules)
    Worst = std::max(Worst, Each.Outcome);
  return Worst;
}

Expected<PolicyResult> pta::checkPolicy(Program &Input, const Policy &Rules,
                                        std::optional<Tier> Fallback,
                                        GraphBuilder Build) {
  RuleBinder Binder(Input, Rules);
  std::vector<BoundRule> Bound;
  for (const Rule &Each : Rules.Rules)
    if (Error Failed = Binder.bind(Each).moveInto(Bound.emplace_back()))
      return Failed;

  Checker Climber(Input, Build);
  PolicyResult Result{&Rules, {}};
  for (const BoundRule &Each : Bound) {
    std::optional<Tier> Fixed =
        Each.Source->Precision ? Each.Source->Precision : Fallback;
    if (Error Failed =
            Climber.check(Each, Fixed ? ArrayRef(*Fixed) : ArrayRef(Ladder))
                .moveInto(Result.Rules.emplace_back()))
      return Failed;
  }
  // Bodies that no tier needed may have been read since.
  if (Error Damaged = Input.takeError())
    return Damaged;
  return Result;
}
