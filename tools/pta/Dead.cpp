//===- Dead.cpp - The command pta dead ------------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Driver.h"
#include "pta/Report/Answers.h"

using namespace llvm;
using namespace pta;

static Expected<ExitStatus> run(ArrayRef<std::string> Inputs);

static Question Dead("dead", "List your functions that no root reaches", run);

static Expected<ExitStatus> run(ArrayRef<std::string> Inputs) {
  Expected<bool> AsJSON = Dead.wantsJSON();
  if (!AsJSON)
    return AsJSON.takeError();
  Expected<Analysis &> Loaded = load(Inputs, Extent::Whole);
  if (!Loaded)
    return Loaded.takeError();
  printNotes(Loaded->Input);
  if (Error Failed = solve(*Loaded))
    return Failed;
  GraphIndex Index(Loaded->Input, Loaded->Graph);
  Expected<DeadCode> Found = findDeadCode(Index);
  if (!Found)
    return Found.takeError();
  if (Error Failed = writeOutput([&](raw_ostream &Out) {
        if (*AsJSON)
          writeDeadCodeAsJSON(Index, *Found, Out);
        else
          writeDeadCodeAsText(Index, *Found, Dead.style(), Out);
      }))
    return Failed;
  printGapCount(*Loaded);
  return Found->Obstacles.empty() ? ExitStatus::Success : ExitStatus::Unknown;
}
