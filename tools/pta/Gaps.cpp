//===- Gaps.cpp - The command pta gaps ------------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "pta/Report/Gaps.h"
#include "Driver.h"

using namespace llvm;
using namespace pta;

static Expected<ExitStatus> run(ArrayRef<std::string> Inputs) {
  Expected<Format> Form = chosenFormat();
  if (!Form)
    return Form.takeError();
  if (*Form != Format::Text && *Form != Format::JSON)
    return createStringError("the formats of 'pta gaps' are text and json");
  Expected<const Analysis &> Result = analyze(Inputs);
  if (!Result)
    return Result.takeError();
  auto Write = *Form == Format::JSON ? writeGapsAsJSON : writeGapsAsText;
  if (Error Failed = writeOutput(
          [&](raw_ostream &Out) { Write(Result->Input, Result->Graph, Out); }))
    return Failed;
  return ExitStatus::Success;
}

static Command Gaps("gaps", "List what the analysis cannot see, with remedies",
                    run);
