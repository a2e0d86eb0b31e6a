//===- Driver.h - What the commands of pta share --------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef PTA_DRIVER_H
#define PTA_DRIVER_H

#include "pta/CallGraph/CallGraph.h"
#include "pta/Models/Models.h"
#include "pta/Query/Reachability.h"
#include "pta/Report/Report.h"
#include "pta/Report/Style.h"
#include "llvm/Support/CommandLine.h"

namespace pta {

enum class ExitStatus : int {
  Success = 0,
  Violated = 1,
  BadInput = 2,
  Unknown = 3
};

/// The options of other categories are LLVM's own, and are hidden.
llvm::cl::OptionCategory &optionCategory();

/// A command that analyses a program, with the options that all of them take.
/// Defining one registers it.
class Command : public llvm::cl::SubCommand {
public:
  using Action =
      llvm::Expected<ExitStatus> (*)(llvm::ArrayRef<std::string> Operands);

  Command(llvm::StringRef Name, llvm::StringRef Description, Action Run,
          llvm::StringRef Usage = "INPUT...")
      : SubCommand(Name, Description), Run(Run),
        Operands(llvm::cl::Positional, llvm::cl::desc(Usage),
                 llvm::cl::sub(*this), llvm::cl::cat(optionCategory())) {}

  llvm::Expected<ExitStatus> run() const { return Run(Operands); }

private:
  Action Run;
  /// LLVM does not share a positional option among subcommands.
  llvm::cl::list<std::string> Operands;
};

/// A command whose text is for people, so that it takes `--verbose` and
/// `--color`.
class Question : public Command {
public:
  Question(llvm::StringRef Name, llvm::StringRef Description, Action Run,
           llvm::StringRef Usage = "INPUT...");

  TextStyle style() const;
  /// Fails unless the format is text or JSON.
  llvm::Expected<bool> wantsJSON() const;
  /// Takes an operand that is no input from the front of \p Operands. \p What
  /// names it in an error, as in `a function`.
  llvm::Expected<llvm::StringRef>
  takeOperand(llvm::ArrayRef<std::string> &Operands,
              llvm::StringRef What) const;

private:
  enum class When : uint8_t { Auto, Always, Never };

  llvm::StringRef Usage;
  llvm::cl::opt<bool> Verbose;
  llvm::cl::opt<When> Color;
};

/// The inputs, linked, with their models and their graph at `--tier`.
struct Analysis {
  Program Input;
  ModelSet Models;
  AnalysisOptions Options;
  CallGraph Graph = {};
};

/// Which functions of an IR file are needed: those that a root may lead to, or
/// all, because the user may name any.
enum class Extent : uint8_t { Reachable, Whole };

/// Leaves the graph empty. The result is never freed, because the end of the
/// process does that faster.
llvm::Expected<Analysis &> load(llvm::ArrayRef<std::string> Inputs,
                                Extent Needed = Extent::Reachable);
/// Builds a graph at \p Precision, and shows progress meanwhile.
llvm::Expected<CallGraph> buildGraph(const Analysis &Loaded, Tier Precision);
/// Sets Analysis::Graph to the one for Analysis::Options.
llvm::Error solve(Analysis &Loaded);
/// Loads the inputs, answers \p Asked at `--tier`, and writes the answer with
/// one of the two writers.
llvm::Expected<ExitStatus> answerAndWrite(
    const Question &Command, llvm::ArrayRef<std::string> Inputs,
    PathQuestion Asked,
    void (*AsText)(const Program &, const PathAnswer &, TextStyle,
                   llvm::raw_ostream &),
    void (*AsJSON)(const Program &, const PathAnswer &, llvm::raw_ostream &));
/// Loads, solves, and prints the notes about the input.
llvm::Expected<const Analysis &> analyze(llvm::ArrayRef<std::string> Inputs,
                                         Extent Needed = Extent::Reachable);

/// Whether `--tier` was given.
bool hasChosenTier();

/// `--format`, or else what the name of the output file suggests.
llvm::Expected<Format> chosenFormat();
/// Whether that is \p Name, a format which only one command has.
bool isFormatChosen(llvm::StringRef Name);

/// Whether `-o` names a file.
bool writesToFile();
llvm::StringRef outputPath();
/// Fails if `-o` names the input at \p Path.
llvm::Error checkNotOutput(llvm::StringRef Path);
/// Writes to the file that `-o` names.
llvm::Error writeOutput(llvm::function_ref<void(llvm::raw_ostream &)> Write);

/// Prints one line on the standard error.
void printMessage(const llvm::Twine &Text);
void printNotes(const Program &Input);
void printGapCount(const Analysis &Result);

} // namespace pta

#endif // PTA_DRIVER_H
