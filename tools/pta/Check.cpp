//===- Check.cpp - The command pta check ----------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Driver.h"
#include "pta/Report/Verdicts.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;
using namespace pta;

static Expected<ExitStatus> run(ArrayRef<std::string> Inputs);

static Question Check("check", "Check the rules of a policy, for CI", run);
static cl::opt<std::string> PolicyPath("policy",
                                       cl::desc("The rules, as a YAML file"),
                                       cl::value_desc("file"), cl::sub(Check),
                                       cl::cat(optionCategory()));

static Expected<Policy> loadPolicy() {
  if (PolicyPath.empty())
    return createStringError(
        "give the rules: pta check --policy FILE INPUT...");
  if (Error Failed = checkNotOutput(PolicyPath))
    return Failed;
  ErrorOr<std::unique_ptr<MemoryBuffer>> File =
      MemoryBuffer::getFileOrSTDIN(PolicyPath);
  if (!File)
    return createStringError(PolicyPath + ": " + File.getError().message());
  return readPolicy(**File);
}

static Expected<PolicyResult> check(Analysis &Loaded, const Policy &Rules) {
  std::optional<Tier> Fallback;
  if (hasChosenTier())
    Fallback = Loaded.Options.Precision;
  return checkPolicy(Loaded.Input, Rules, Fallback,
                     [&](Tier Rung) -> Expected<CallGraph> {
                       Loaded.Options.Precision = Rung;
                       if (Error Failed = solve(Loaded))
                         return Failed;
                       return std::move(Loaded.Graph);
                     });
}

/// A warning that only lies in a file would pass unnoticed.
static void printWarnings(const PolicyResult &Result) {
  for (const RuleResult &Each : Result.Rules)
    for (const RuleWarning &Warning : Each.Warnings)
      printMessage("warning: " + Result.Checked->Path + ":" +
                   Twine(Warning.Line) + ": " + Warning.Message);
}

static Expected<ExitStatus> run(ArrayRef<std::string> Inputs) {
  bool AsSARIF = isFormatChosen("sarif");
  Expected<bool> AsJSON = AsSARIF ? false : Check.wantsJSON();
  if (!AsJSON) {
    consumeError(AsJSON.takeError());
    return createStringError(
        "the formats of 'pta check' are text, json and sarif");
  }
  Expected<Policy> Rules = loadPolicy();
  if (!Rules)
    return Rules.takeError();
  SmallString<128> Folder;
  if (std::error_code Failed = sys::fs::current_path(Folder))
    return createStringError("the working directory: " + Failed.message());
  Expected<Analysis &> Loaded = load(Inputs, Extent::Whole);
  if (!Loaded)
    return Loaded.takeError();
  Expected<PolicyResult> Result = check(*Loaded, *Rules);
  if (!Result)
    return Result.takeError();

  const Program &Input = Loaded->Input;
  printNotes(Input);
  if (Error Failed = writeOutput([&](raw_ostream &Out) {
        if (AsSARIF)
          writeVerdictsAsSARIF(Input, *Result, {PTA_VERSION, Folder}, Out);
        else if (*AsJSON)
          writeVerdictsAsJSON(Input, *Result, Out);
        else
          writeVerdictsAsText({Input, Check.style()}, *Result, Out);
      }))
    return Failed;
  if (AsSARIF || *AsJSON || writesToFile()) {
    printWarnings(*Result);
    printMessage(summarizeVerdicts(*Result));
  }
  Verdict Outcome = Result->outcome();
  return Outcome == Verdict::Violated  ? ExitStatus::Violated
         : Outcome == Verdict::Unknown ? ExitStatus::Unknown
                                       : ExitStatus::Success;
}
