//===- Facts.cpp - The command pta facts ----------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Driver.h"
#include "pta/Relations/ProgramRelations.h"

using namespace llvm;
using namespace pta;

static Expected<ExitStatus> run(ArrayRef<std::string> Inputs) {
  if (!writesToFile())
    return createStringError("give the folder for the relations with -o");
  Expected<const Analysis &> Result = analyze(Inputs, Extent::Whole);
  if (!Result)
    return Result.takeError();
  ProgramRelations Facts(Result->Input, Result->Models,
                         [&]() -> const CallGraph & { return Result->Graph; });
  if (Error Failed = exportRelations(Facts, outputPath()))
    return Failed;
  printGapCount(*Result);
  return ExitStatus::Success;
}

static Command Facts("facts", "Write the program's relations into a folder",
                     run);
