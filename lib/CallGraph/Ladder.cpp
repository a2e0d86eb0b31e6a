//===- Ladder.cpp - Runs a tier within its budget -------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// A tier with contexts starts from the answer of `andersen` and keeps within
/// it. If `vta` runs out, `xta` and `steensgaard` answer together. If
/// `andersen` does, `vta` is tried within that answer.
//===----------------------------------------------------------------------===//

#include "Ladder.h"
#include "pta/Solver/PointsTo.h"
#include "pta/Solver/Selection.h"
#include "pta/Solver/TypeBased.h"

using namespace llvm;
using namespace pta;

namespace {

class Ladder {
public:
  Ladder(const Program &Input, const ModelSet &Models,
         const AnalysisOptions &Options)
      : Input(Input), Models(Models), Options(Options) {}

  Answer solve(Tier Wanted);

private:
  Budget defaultBudget(unsigned Scale) const;
  Budget budget(unsigned Scale) const;
  Answer byTypes(Tier Wanted, TypeBasedOptions How);
  Answer withoutContexts(Tier Wanted, Budget Limit,
                         Imprecision *Losses = nullptr);
  Answer withContexts(Tier Wanted);

  const Program &Input;
  const ModelSet &Models;
  const AnalysisOptions &Options;
};

} // namespace

Budget Ladder::defaultBudget(unsigned Scale) const {
  uint64_t Size = 0;
  for (const Symbol &Global : Input.Symbols)
    Size += Global.EncodedBody.size();
  // Sets either settle early or grow until all hold everything, and without
  // fields they mostly grow.
  Budget Limit{Input.HasOptimizedCode
                   ? 1'000'000 + Size / 4
                   : std::min(800'000 + 8 * Size, 4'000'000 + 3 * Size),
               2ULL << 30};
  Limit.Steps *= Scale;
  return Limit;
}

Budget Ladder::budget(unsigned Scale) const {
  Budget Default = defaultBudget(Scale);
  return {Options.MaxSteps.value_or(Default.Steps),
          Options.MaxBytes.value_or(Default.Bytes)};
}

static Answer coarsened(Answer Coarse) {
  Coarse.Solved.coarsenAll();
  return Coarse;
}

/// These take about linear time, so only a fault or a limit that the user sets
/// should stop them.
Answer Ladder::byTypes(Tier Wanted, TypeBasedOptions How) {
  constexpr unsigned Scale = 256;
  How.Limit =
      Wanted == Options.Precision ? budget(Scale) : defaultBudget(Scale);
  How.Questions = Options.Questions;
  Resolution Solved = solveByTypes(Input, Models, How);
  Tier Coarsest = Solved.isCoarsened() ? Tier{Tier::RTA} : Wanted;
  return {std::move(Solved), Coarsest};
}

Answer Ladder::withoutContexts(Tier Wanted, Budget Limit, Imprecision *Losses) {
  PointsToOptions How{.ShareFields = Wanted.Form == Tier::VTA,
                      .Limit = Limit,
                      .Heap = Options.Heap,
                      .Losses = Losses,
                      .Questions = Options.Questions};
  if (auto Solved = solvePointsTo(Input, Models, How))
    return {std::move(*Solved), Wanted};
  Answer Coarse = byTypes({Tier::XTA}, {.FollowFields = true, .Unify = true});
  How.Within = &Coarse.Solved;
  // Without the source, no field is shared.
  if (!std::exchange(How.ShareFields, true) && Input.FromSource)
    if (auto Solved = solvePointsTo(Input, Models, How))
      return coarsened({std::move(*Solved), {Tier::VTA}});
  return coarsened(std::move(Coarse));
}

Answer Ladder::withContexts(Tier Wanted) {
  bool Selects = Wanted.Form == Tier::Selective;
  Imprecision Losses;
  Budget Least = defaultBudget(1), Given = budget(1);
  Answer Coarse = withoutContexts(
      {Tier::Andersen},
      {std::max(Least.Steps, Given.Steps), std::max(Least.Bytes, Given.Bytes)},
      Selects ? &Losses : nullptr);
  bool Settled = Coarse.Coarsest.Form == Tier::Andersen;
  if (Selects && !Settled)
    return Coarse;
  std::unique_ptr<ContextPolicy> Policy =
      Selects
          ? makeSelectivePolicy(selectFunctions(Input, Coarse.Solved, Losses))
      : Wanted.Form == Tier::Call
          ? makeCallPolicy(Wanted.Depth)
          : makeReceiverPolicy(Wanted.Depth, Wanted.Form == Tier::Object
                                                 ? &Receiver::Site
                                                 : &Receiver::Class);
  // Contexts seldom settle what would not settle without them.
  unsigned Scale = Settled && !Selects ? 32 : 4;
  auto Solved = solvePointsTo(Input, Models,
                              {.Limit = budget(Scale),
                               .Heap = Options.Heap,
                               .Contexts = Policy.get(),
                               .Within = &Coarse.Solved,
                               .Questions = Options.Questions});
  if (!Solved)
    return coarsened(std::move(Coarse));
  Tier Coarsest = Solved->isCoarsened() ? Coarse.Coarsest : Wanted;
  return {std::move(*Solved), Coarsest};
}

Answer Ladder::solve(Tier Wanted) {
  switch (Wanted.Form) {
  case Tier::Direct:
    return byTypes(Wanted, {TypeBasedOptions::Nothing});
  case Tier::CHA:
    return byTypes(Wanted, {TypeBasedOptions::AllCode});
  case Tier::RTA:
    return byTypes(Wanted, {});
  case Tier::XTA:
    return byTypes(Wanted, {.FollowFields = true});
  case Tier::Steensgaard:
    return byTypes(Wanted, {.Unify = true});
  case Tier::VTA:
  case Tier::Andersen:
    return withoutContexts(Wanted, budget(1));
  case Tier::Selective:
  case Tier::Call:
  case Tier::Object:
  case Tier::Type:
    break;
  }
  return withContexts(Wanted);
}

Answer pta::solveTier(const Program &Input, const ModelSet &Models,
                      const AnalysisOptions &Options) {
  return Ladder(Input, Models, Options).solve(Options.Precision);
}
