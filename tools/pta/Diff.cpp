//===- Diff.cpp - The command pta diff ------------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Driver.h"
#include "Progress.h"
#include "pta/Report/Changes.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;
using namespace pta;

static Expected<ExitStatus> run(ArrayRef<std::string> Inputs);

static Question Diff("diff",
                     "List the functions and edges that a build gains or loses",
                     run, "OLD NEW");

/// Gives nothing if the file is not JSON.
static Expected<std::optional<Build>> readIfGraph(const std::string &Path) {
  if (Error Failed = checkNotOutput(Path))
    return Failed;
  Progress Shown("reading the input");
  ErrorOr<std::unique_ptr<MemoryBuffer>> File = MemoryBuffer::getFile(
      Path, /*IsText=*/false, /*RequiresNullTerminator=*/false);
  if (!File)
    return createStringError(Path + ": " + File.getError().message());
  if (!looksLikeJSON(**File))
    return std::nullopt;
  return readSnapshot(**File);
}

/// Without `--tier`, a program gets the tier of the graph that it is set
/// against.
static Expected<Build> analyzeLike(const std::string &Path,
                                   const std::optional<Build> &Other) {
  Expected<Analysis &> Loaded = load(Path);
  if (!Loaded)
    return Loaded.takeError();
  if (Other && !hasChosenTier())
    if (Error Failed = Tier::parse(Other->Graph.TierName)
                           .moveInto(Loaded->Options.Precision))
      return Failed;
  if (Error Failed = solve(*Loaded))
    return Failed;
  for (const std::string &Note : Loaded->Input.Notes)
    printMessage("note: " + Path + ": " + Note);
  return takeSnapshot(Loaded->Input, Loaded->Graph);
}

static Expected<ExitStatus> run(ArrayRef<std::string> Inputs) {
  Expected<bool> AsJSON = Diff.wantsJSON();
  if (!AsJSON)
    return AsJSON.takeError();
  if (Inputs.size() != 2)
    return createStringError("give two inputs, each a program or a graph from "
                             "'pta graph --format=json': pta diff OLD NEW");
  std::optional<Build> Builds[2];
  for (size_t Side : {0, 1})
    if (Error Failed = readIfGraph(Inputs[Side]).moveInto(Builds[Side]))
      return Failed;
  for (size_t Side : {0, 1})
    if (!Builds[Side])
      if (Error Failed =
              analyzeLike(Inputs[Side], Builds[!Side]).moveInto(Builds[Side]))
        return Failed;

  const Snapshot &Old = Builds[0]->Graph, &New = Builds[1]->Graph;
  if (Old.TierName != New.TierName)
    printMessage("note: the graphs come from different tiers, so they may "
                 "differ where the programs do not");
  GraphDiff Changes = diffGraphs(Old, New);
  if (Error Failed = writeOutput([&](raw_ostream &Out) {
        if (*AsJSON)
          writeDiffAsJSON(Old, New, Changes, Out);
        else
          writeDiffAsText(Old, New, Changes, Diff.style(), Out);
      }))
    return Failed;
  for (size_t Side : {0, 1})
    printMessage(Inputs[Side] + ": " + Builds[Side]->Gaps);
  return ExitStatus::Success;
}
