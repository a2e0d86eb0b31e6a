//===- Neighbors.cpp - The commands pta callers and pta callees -----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Driver.h"
#include "pta/Query/Names.h"
#include "pta/Report/Answers.h"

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

/// A graph lacks the calls of what no root reaches, so makes roots of those.
static Error solveWith(Analysis &Loaded, ArrayRef<SymbolId> Functions) {
  if (Error Failed = solve(Loaded))
    return Failed;
  Program &Input = Loaded.Input;
  GraphIndex Index(Input, Loaded.Graph);
  // The unused variant of a constructor makes no calls that the others do not.
  auto IsCovered = [&](SymbolId Id) {
    return Index.isReachable(Id) || any_of(Functions, [&](SymbolId Other) {
             return Index.isReachable(Other) &&
                    areVariants(Input.Symbols[Id].Name,
                                Input.Symbols[Other].Name);
           });
  };
  size_t NumRoots = Input.Roots.size();
  for (SymbolId Id : Functions)
    if (Input.Symbols[Id].Form == Symbol::Function &&
        Input.Symbols[Id].isDefined() && !IsCovered(Id))
      Input.Roots.push_back({Id, RootKind::User});
  if (Input.Roots.size() == NumRoots)
    return Error::success();
  size_t NumOthers = Input.Roots.size() - NumRoots - 1;
  printMessage(
      "note: reached by no root, so analysed with unknown arguments: " +
      shortName(Input.Symbols[Input.Roots[NumRoots].Symbol].Name) +
      (NumOthers ? " and " + std::to_string(NumOthers) + " more" : ""));
  // As in a library, the missing callers may have subclasses of their own.
  Input.IsLibrary = true;
  return solve(Loaded);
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
  printNotes(Loaded->Input);
  Expected<std::vector<SymbolId>> Functions =
      requireFunctions(Loaded->Input, *Name);
  if (!Functions)
    return Functions.takeError();
  if (Error Failed = solveWith(*Loaded, *Functions))
    return Failed;
  GraphIndex Index(Loaded->Input, Loaded->Graph);
  if (Error Failed = writeOutput([&](raw_ostream &Out) {
        if (*AsJSON)
          writeCalleesAsJSON(Index, *Functions, Out);
        else
          writeCalleesAsText(Index, *Functions, Callees.style(), Out);
      }))
    return Failed;
  printGapCount(*Loaded);
  return ExitStatus::Success;
}
