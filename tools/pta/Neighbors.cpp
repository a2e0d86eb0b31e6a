//===- Neighbors.cpp - The commands pta callers and pta callees -----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Driver.h"
#include "pta/Query/Names.h"
#include "pta/Report/Answers.h"
#include "pta/Report/Gaps.h"

using namespace llvm;
using namespace pta;

static Expected<ExitStatus> runCallers(ArrayRef<std::string> Operands);
static Expected<ExitStatus> runCallees(ArrayRef<std::string> Operands);

static Question Callers("callers", "List the calls that may reach a function",
                        runCallers, "FUNCTION INPUT...");
static Question Callees("callees", "List what a function may call", runCallees,
                        "FUNCTION INPUT...");

static Expected<ExitStatus> runCallers(ArrayRef<std::string> Operands) {
  Expected<StringRef> Name = Callers.takeOperand(Operands, "a function");
  if (!Name)
    return Name.takeError();
  return answerAndWrite(Callers, Operands, {.To = {Name->str()}},
                        writeCallersAsText, writeCallersAsJSON);
}

static Expected<ExitStatus> runCallees(ArrayRef<std::string> Operands) {
  Expected<bool> AsJSON = Callees.wantsJSON();
  if (!AsJSON)
    return AsJSON.takeError();
  Expected<StringRef> Name = Callees.takeOperand(Operands, "a function");
  if (!Name)
    return Name.takeError();
  Expected<Analysis &> Loaded = load(Operands, Extent::Whole);
  if (!Loaded)
    return Loaded.takeError();
  Program &Input = Loaded->Input;
  printNotes(Input);
  Expected<CoveringGraph> Found =
      coverFunctions(Input, *Name, Loaded->Options.Precision,
                     [&](Tier Rung) { return buildGraph(*Loaded, Rung); });
  if (!Found)
    return Found.takeError();
  if (size_t Count = Found->AddedRoots.size())
    printMessage(
        "note: reached by no root, so analysed with unknown arguments: " +
        shortName(Input.Symbols[Found->AddedRoots.front()].Name) +
        (Count > 1 ? " and " + std::to_string(Count - 1) + " more" : ""));
  GraphIndex Index(Input, *Found->Graph);
  if (Error Failed = writeOutput([&](raw_ostream &Out) {
        if (*AsJSON)
          writeCalleesAsJSON(Index, Found->Functions, Out);
        else
          writeCalleesAsText(Index, Found->Functions, Callees.style(), Out);
      }))
    return Failed;
  printMessage(summarizeGaps(Input, *Found->Graph));
  return ExitStatus::Success;
}
