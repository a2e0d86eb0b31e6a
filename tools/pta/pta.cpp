//===- pta.cpp - Sound call graphs for C and C++ --------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Parses the command line and runs one Command.
//===----------------------------------------------------------------------===//

#include "Driver.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/Process.h"

using namespace llvm;
using namespace pta;

static SmallVector<Command *> commands() {
  SmallVector<Command *> All;
  for (cl::SubCommand *Each : cl::getRegisteredSubcommands())
    if (!Each->getName().empty())
      All.push_back(static_cast<Command *>(Each));
  std::ranges::sort(All, std::less(), &Command::getName);
  return All;
}

static Error badCommand(const Twine &Problem) {
  return createStringError(
      Problem + "; the commands are " +
      join(map_range(commands(), std::mem_fn(&Command::getName)), ", ") +
      " (see pta --help)");
}

static Error parseOptions(ArrayRef<const char *> Arguments) {
  cl::SetVersionPrinter([](raw_ostream &Out) {
    Out << "pta " PTA_VERSION " (LLVM " LLVM_VERSION_STRING ")\n";
  });
  cl::HideUnrelatedOptions(optionCategory());
  for (Command *Each : commands())
    cl::HideUnrelatedOptions(optionCategory(), *Each);

  std::string Complaints;
  raw_string_ostream Stream(Complaints);
  if (cl::ParseCommandLineOptions(Arguments.size(), Arguments.data(),
                                  "sound call graphs for C and C++\n", &Stream))
    return Error::success();
  // A bad value is reported by its option, directly on the standard error.
  SmallVector<StringRef> Lines;
  SplitString(Complaints, Lines, "\n");
  for (StringRef &Line : Lines)
    Line = Line.split(": ").second;
  return createStringError(join(Lines, " "));
}

static Expected<ExitStatus> run(ArrayRef<const char *> Arguments) {
  StringRef Name = Arguments.size() > 1 ? Arguments[1] : "-";
  SmallVector<Command *> All = commands();
  auto *Chosen = std::ranges::find(All, Name, &Command::getName);
  if (Chosen == All.end() && !Name.starts_with("-"))
    return badCommand("unknown command '" + Name + "'");
  if (Error Failed = parseOptions(Arguments))
    return Failed;
  if (Chosen == All.end())
    return badCommand("the first argument must be a command");
  return (*Chosen)->run();
}

int main(int NumArguments, const char **Arguments) {
  Expected<ExitStatus> Status = run({Arguments, size_t(NumArguments)});
  int Code = int(Status ? *Status : ExitStatus::BadInput);
  if (!Status)
    if (std::string Message = toString(Status.takeError()); !Message.empty())
      printMessage("error: " + Message);
  // All output is flushed, and destructors would only take time.
  sys::Process::Exit(Code, /*NoCleanup=*/true);
}
