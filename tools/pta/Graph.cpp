//===- Graph.cpp - The command pta graph ----------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Driver.h"

using namespace llvm;
using namespace pta;

static Expected<ExitStatus> run(ArrayRef<std::string> Inputs) {
  Expected<Format> Form = chosenFormat();
  if (!Form)
    return Form.takeError();
  if (Error Missing = checkAvailable(*Form))
    return Missing;
  Expected<const Analysis &> Result = analyze(Inputs);
  if (!Result)
    return Result.takeError();
  if (Error Failed = writeOutput([&](raw_ostream &Out) {
        writeGraph(Result->Input, Result->Graph, *Form, Out);
      }))
    return Failed;
  printGapCount(*Result);
  return ExitStatus::Success;
}

static Command Graph("graph", "Print the call graph", run);
