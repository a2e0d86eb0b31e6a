//===- Ladder.cpp - Runs a tier within its budget -------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// A tier with contexts starts from the answer of `andersen` and keeps within
/// it. If `vta` or `andersen` runs out, `xta` and `steensgaard` answer
/// together. Shared fields make sets no smaller, so `vta` cannot stand in for
/// `andersen`.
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
  Budget budgetFor(Tier Which, unsigned Scale = 1) const;
  Answer withoutContexts(Tier Wanted, Imprecision *Losses = nullptr);
  Answer withContexts(Tier Wanted);

  const Program &Input;
  const ModelSet &Models;
  const AnalysisOptions &Options;
};

} // namespace

Budget Ladder::budgetFor(Tier Which, unsigned Scale) const {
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
  if (Which != Options.Precision)
    return Limit;
  return {Options.MaxSteps.value_or(Limit.Steps),
          Options.MaxBytes.value_or(Limit.Bytes)};
}

static Answer coarsened(Answer Coarse) {
  for (Resolution::Site &Site : Coarse.Solved.Sites)
    Site.Coarsened = true;
  return Coarse;
}

Answer Ladder::withoutContexts(Tier Wanted, Imprecision *Losses) {
  if (auto Solved = solvePointsTo(Input, Models,
                                  {.ShareFields = Wanted.Form == Tier::VTA,
                                   .Limit = budgetFor(Wanted),
                                   .Heap = Options.Heap,
                                   .Losses = Losses}))
    return {std::move(*Solved), Wanted};
  return coarsened(
      {solveByTypes(Input, Models, {.FollowFields = true, .Unify = true}),
       {Tier::XTA}});
}

Answer Ladder::withContexts(Tier Wanted) {
  bool Selects = Wanted.Form == Tier::Selective;
  Imprecision Losses;
  Answer Coarse =
      withoutContexts({Tier::Andersen}, Selects ? &Losses : nullptr);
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
                              {.Limit = budgetFor(Wanted, Scale),
                               .Heap = Options.Heap,
                               .Contexts = Policy.get(),
                               .Within = &Coarse.Solved});
  if (!Solved)
    return coarsened(std::move(Coarse));
  bool Any = any_of(Solved->Sites, std::mem_fn(&Resolution::Site::Coarsened));
  return {std::move(*Solved), Any ? Tier{Tier::Andersen} : Wanted};
}

Answer Ladder::solve(Tier Wanted) {
  auto ByTypes = [&](const TypeBasedOptions &How) {
    return Answer{solveByTypes(Input, Models, How), Wanted};
  };
  switch (Wanted.Form) {
  case Tier::Direct:
    return ByTypes({TypeBasedOptions::Nothing});
  case Tier::CHA:
    return ByTypes({TypeBasedOptions::AllCode});
  case Tier::RTA:
    return ByTypes({});
  case Tier::XTA:
    return ByTypes({.FollowFields = true});
  case Tier::Steensgaard:
    return ByTypes({.Unify = true});
  case Tier::VTA:
  case Tier::Andersen:
    return withoutContexts(Wanted);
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
