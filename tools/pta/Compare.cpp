//===- Compare.cpp - The command pta compare ------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Driver.h"
#include "pta/Report/Comparison.h"

using namespace llvm;
using namespace pta;

static Expected<ExitStatus> run(ArrayRef<std::string> Inputs);

static Command Compare("compare", "Run the tiers, and show what each one buys",
                       run);
static cl::list<std::string>
    TierNames("tiers", cl::CommaSeparated,
              cl::desc("Run these, in this order (default: all, K up to 2)"),
              cl::value_desc("name,..."), cl::sub(Compare),
              cl::cat(optionCategory()));
static cl::opt<std::string>
    Place("site", cl::desc("Show which tier removes which target of this call"),
          cl::value_desc("file:line[:column]"), cl::sub(Compare),
          cl::cat(optionCategory()));

static Expected<std::vector<Tier>> chosenTiers() {
  if (hasChosenTier())
    return createStringError("'pta compare' takes a list, as in "
                             "--tiers=rta,andersen, and not --tier");
  if (!TierNames.getNumOccurrences())
    return defaultLadder();
  std::vector<Tier> Tiers;
  for (const std::string &Name : TierNames) {
    Expected<Tier> Rung = Tier::parse(Name);
    if (!Rung)
      return Rung.takeError();
    if (!is_contained(Tiers, *Rung))
      Tiers.push_back(*Rung);
  }
  return Tiers;
}

static Expected<ExitStatus> run(ArrayRef<std::string> Inputs) {
  ComparisonOptions Options;
  if (Error Failed = chosenFormat().moveInto(Options.Form))
    return Failed;
  if (Options.Form == Format::DOT || Options.Form == Format::HTML)
    return createStringError(
        "the formats of 'pta compare' are text, tsv and json");
  if (Error Failed = chosenTiers().moveInto(Options.Tiers))
    return Failed;
  Expected<Analysis &> Loaded = load(Inputs);
  if (!Loaded)
    return Loaded.takeError();
  Options.Analysis = Loaded->Options;
  if (Error Failed = decodeBodies(Loaded->Input))
    return Failed;
  if (Place.getNumOccurrences())
    if (Error Failed = findCalls(Loaded->Input, Place).moveInto(Options.Calls))
      return createStringError("--site: " + toString(std::move(Failed)));
  printNotes(Loaded->Input);

  std::optional<Error> Analyzed;
  Error Failed = writeOutput([&](raw_ostream &Out) {
    Analyzed = writeComparison(Loaded->Input, Loaded->Models, Options, Out);
  });
  if (Analyzed)
    Failed = joinErrors(std::move(*Analyzed), std::move(Failed));
  if (Failed)
    return Failed;
  return ExitStatus::Success;
}
