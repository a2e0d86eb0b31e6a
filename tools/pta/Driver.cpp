//===- Driver.cpp - What the commands of pta share ------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Driver.h"
#include "Progress.h"
#include "pta/Input/Input.h"
#include "pta/Report/Gaps.h"
#include "pta/Report/Options.h"
#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Process.h"

using namespace llvm;
using namespace pta;

cl::OptionCategory &pta::optionCategory() {
  static cl::OptionCategory Category("Options");
  return Category;
}

static const cl::sub EveryCommand(cl::SubCommand::getAll());
static const cl::cat Shared(optionCategory());

static cl::opt<std::string>
    TierName("tier", cl::desc("How precise to be (default: andersen)"),
             cl::value_desc("name"), cl::init("andersen"), EveryCommand,
             Shared);
static cl::opt<std::string>
    FormatName("format",
               cl::desc("text, tsv, json, dot, html or sarif, as far as the "
                        "command has it (default: as -o suggests, else text)"),
               cl::value_desc("name"), EveryCommand, Shared);
static cl::opt<std::string> OutputPath("o", cl::desc("Write to this file"),
                                       cl::value_desc("file"), cl::init("-"),
                                       EveryCommand, Shared);
static cl::list<std::string>
    ModelPaths("models", cl::desc("Add the library models of this YAML file"),
               cl::value_desc("file"), EveryCommand, Shared);
static cl::opt<bool> Library("library",
                             cl::desc("Make the exported interface the roots"),
                             EveryCommand, Shared);
static cl::list<std::string>
    RootPatterns("root", cl::desc("Make the matching functions roots too"),
                 cl::value_desc("pattern"), EveryCommand, Shared);
static cl::list<std::string>
    TestPatterns("test-root",
                 cl::desc("The same, for the entry points of tests"),
                 cl::value_desc("pattern"), EveryCommand, Shared);
static cl::list<std::string>
    DebugFolders("debug-dir",
                 cl::desc("Look for separate debug files in this folder too"),
                 cl::value_desc("folder"), EveryCommand, Shared);
static cl::list<std::string> Budgets(
    "budget",
    cl::desc(
        "Let a coarser tier answer beyond this: 50M, steps=50M,memory=4GiB or "
        "unlimited (default: in proportion to the program)"),
    cl::value_desc("limits"), EveryCommand, Shared);
static cl::opt<std::string> Heap(
    "heap",
    cl::desc("Name heap objects by allocation site or by type (default: site)"),
    cl::value_desc("site|type"), cl::init("site"), EveryCommand, Shared);

Question::Question(StringRef Name, StringRef Description, Action Run,
                   StringRef Usage)
    : Command(Name, Description, Run, Usage), Usage(Usage),
      Verbose("verbose", cl::desc("Give names in full, and fold nothing"),
              cl::sub(*this), cl::cat(optionCategory())),
      Color("color", cl::desc("When to colour the text"), cl::init(When::Auto),
            cl::ValueOptional,
            cl::values(clEnumValN(When::Auto, "auto",
                                  "On a terminal, unless NO_COLOR is set"),
                       clEnumValN(When::Always, "always", "Always"),
                       clEnumValN(When::Never, "never", "Never"),
                       clEnumValN(When::Always, "", "")),
            cl::sub(*this), cl::cat(optionCategory())) {}

TextStyle Question::style() const {
  bool Suits = OutputPath == "-" && sys::Process::StandardOutHasColors() &&
               sys::Process::GetEnv("NO_COLOR").value_or("").empty();
  return {Color == When::Auto ? Suits : Color == When::Always, Verbose};
}

Expected<bool> Question::wantsJSON() const {
  Expected<Format> Form = chosenFormat();
  if (!Form)
    return Form.takeError();
  if (*Form != Format::Text && *Form != Format::JSON)
    return createStringError("the formats of 'pta " + getName() +
                             "' are text and json");
  return *Form == Format::JSON;
}

Expected<StringRef> Question::takeOperand(ArrayRef<std::string> &Operands,
                                          StringRef What) const {
  if (Operands.size() < 2)
    return createStringError("give " + What + " and then the inputs: pta " +
                             getName() + " " + Usage);
  StringRef First = Operands.front();
  Operands = Operands.drop_front();
  return First;
}

void pta::printMessage(const Twine &Text) {
  std::string Line = StringRef(Text.str()).trim().str();
  std::ranges::replace_if(Line, [](unsigned char C) { return C < ' '; }, ' ');
  errs() << "pta: " + Line + "\n";
}

void pta::printNotes(const Program &Input) {
  for (const std::string &Note : Input.Notes)
    printMessage("note: " + Note);
}

void pta::printGapCount(const Analysis &Result) {
  printMessage(summarizeGaps(Result.Input, Result.Graph));
}

Expected<Format> pta::chosenFormat() {
  if (FormatName.getNumOccurrences())
    return parseFormat(FormatName);
  return formatOfPath(OutputPath);
}

bool pta::isFormatChosen(StringRef Name) {
  return Name.equals_insensitive(
      FormatName.getNumOccurrences()
          ? StringRef(FormatName)
          : StringRef(OutputPath).rsplit('.').second);
}

StringRef pta::outputPath() { return OutputPath; }

bool pta::writesToFile() { return OutputPath != "-"; }

Error pta::checkNotOutput(StringRef Path) {
  if (writesToFile() && sys::fs::equivalent(Path, OutputPath))
    return createStringError("-o would overwrite the input " + Path);
  return Error::success();
}

Error pta::writeOutput(function_ref<void(raw_ostream &)> Write) {
  return writeFile(OutputPath, Write);
}

static Error checkPaths(ArrayRef<std::string> Inputs) {
  if (Inputs.empty())
    return createStringError("no input; give an executable, library, archive, "
                             "object, .bc or .ll file");
  for (const std::string &Path : concat<const std::string>(Inputs, ModelPaths))
    if (Error Failed = checkNotOutput(Path))
      return Failed;
  for (const std::string &Folder : DebugFolders)
    if (!sys::fs::is_directory(Folder))
      return createStringError("--debug-dir: " + Folder + " is not a folder");
  return Error::success();
}

static Expected<ModelSet> loadModels() {
  ModelSet Models = ModelSet::builtin();
  for (const std::string &Path : ModelPaths) {
    ErrorOr<std::unique_ptr<MemoryBuffer>> File = MemoryBuffer::getFile(Path);
    if (!File)
      return createStringError(Path + ": " + File.getError().message());
    if (Error Failed = Models.add(**File))
      return Failed;
  }
  return Models;
}

static Expected<Program> loadProgram(ArrayRef<std::string> Inputs,
                                     Extent Needed) {
  Progress Shown("reading the input");
  InputOptions Options;
  Options.WholeModules = Needed == Extent::Whole || Library ||
                         !RootPatterns.empty() || !TestPatterns.empty() ||
                         !ModelPaths.empty();
  Options.DebugFolders.insert(Options.DebugFolders.begin(),
                              DebugFolders.begin(), DebugFolders.end());
  Expected<LinkInput> Files = readInputs(Inputs, Options);
  if (!Files)
    return Files.takeError();
  return Program::link(std::move(*Files),
                       {Library, RootPatterns, TestPatterns});
}

bool pta::hasChosenTier() { return TierName.getNumOccurrences(); }

static Expected<AnalysisOptions> chosenOptions() {
  AnalysisOptions Options;
  if (Error Failed = Tier::parse(TierName).moveInto(Options.Precision))
    return Failed;
  for (const std::string &Budget : Budgets)
    if (Error Failed =
            parseAnalysisOption("budget", Budget, Options).takeError())
      return Failed;
  if (Error Failed = parseAnalysisOption("heap", Heap, Options).takeError())
    return Failed;
  return Options;
}

Expected<Analysis &> pta::load(ArrayRef<std::string> Inputs, Extent Needed) {
  if (Error Failed = checkPaths(Inputs))
    return Failed;
  Expected<AnalysisOptions> Options = chosenOptions();
  if (!Options)
    return Options.takeError();
  Expected<ModelSet> Models = loadModels();
  if (!Models)
    return Models.takeError();
  Expected<Program> Input = loadProgram(Inputs, Needed);
  if (!Input)
    return Input.takeError();
  auto *Result = new Analysis{std::move(*Input), std::move(*Models), *Options};
  BuryPointer(Result);
  return *Result;
}

Expected<CallGraph> pta::buildGraph(const Analysis &Loaded, Tier Precision) {
  Progress Shown("analysing with " + Precision.name());
  AnalysisOptions Options = Loaded.Options;
  Options.Precision = Precision;
  return buildCallGraph(Loaded.Input, Loaded.Models, Options);
}

Error pta::solve(Analysis &Loaded) {
  return buildGraph(Loaded, Loaded.Options.Precision).moveInto(Loaded.Graph);
}

Expected<ExitStatus> pta::answerAndWrite(
    const Question &Command, ArrayRef<std::string> Inputs, PathQuestion Asked,
    void (*AsText)(const Program &, const PathAnswer &, TextStyle,
                   raw_ostream &),
    void (*AsJSON)(const Program &, const PathAnswer &, raw_ostream &)) {
  Expected<bool> WantsJSON = Command.wantsJSON();
  if (!WantsJSON)
    return WantsJSON.takeError();
  Expected<Analysis &> Loaded = load(Inputs, Extent::Whole);
  if (!Loaded)
    return Loaded.takeError();
  Program &Input = Loaded->Input;
  printNotes(Input);
  auto Build = [&](Tier Rung) { return buildGraph(*Loaded, Rung); };
  Expected<PathAnswer> Answer =
      answerQuestion(Input, std::move(Asked), Loaded->Options.Precision, Build);
  if (!Answer)
    return Answer.takeError();
  for (const RuleWarning &Warning : Answer->Unbounded.Warnings)
    printMessage("note: " + Warning.Message);
  if (Error Failed = writeOutput([&](raw_ostream &Out) {
        if (*WantsJSON)
          AsJSON(Input, *Answer, Out);
        else
          AsText(Input, *Answer, Command.style(), Out);
      }))
    return Failed;
  printMessage(summarizeGaps(Input, *Answer->Unbounded.Graph));
  return Answer->Outcome == Reachability::Unknown ? ExitStatus::Unknown
                                                  : ExitStatus::Success;
}

Expected<const Analysis &> pta::analyze(ArrayRef<std::string> Inputs,
                                        Extent Needed) {
  Expected<Analysis &> Result = load(Inputs, Needed);
  if (!Result)
    return Result.takeError();
  if (Error Failed = solve(*Result))
    return Failed;
  printNotes(Result->Input);
  return *Result;
}
