//===- Datalog.cpp - The command pta datalog ------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Driver.h"
#include "pta/Datalog/BDDEngine.h"
#include "pta/Datalog/Evaluate.h"
#include "pta/Datalog/Print.h"
#include "pta/Datalog/TupleFile.h"
#include "pta/Relations/ProgramRelations.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace pta;
using datalog::Engine;
using datalog::RelationId;

static Expected<ExitStatus> run(ArrayRef<std::string> Operands);

static Command Datalog("datalog", "Run rules in bddbddb's Datalog", run,
                       "PROGRAM [INPUT...]");

namespace {
enum class EngineKind : uint8_t { Tuples, BDD };
} // namespace

static cl::opt<EngineKind>
    ChosenEngine("engine", cl::desc("How relations are stored"),
                 cl::init(EngineKind::Tuples),
                 cl::values(clEnumValN(EngineKind::Tuples, "tuples",
                                       "As lists and bitmaps (default)"),
                            clEnumValN(EngineKind::BDD, "bdd",
                                       "As binary decision diagrams")),
                 cl::sub(Datalog), cl::cat(optionCategory()));
static cl::opt<std::string> OutputFolder(
    "output-dir",
    cl::desc("Write output relations here (default: the current folder)"),
    cl::value_desc("folder"), cl::sub(Datalog), cl::cat(optionCategory()));
static cl::list<std::string>
    Explained("explain", cl::desc("Print a derivation of this tuple"),
              cl::value_desc("atom"), cl::sub(Datalog),
              cl::cat(optionCategory()));
static cl::opt<bool>
    Lenient("lenient",
            cl::desc("Accept unbound variables and unknown names, as bddbddb "
                     "does"),
            cl::sub(Datalog), cl::cat(optionCategory()));

static std::string fileOf(StringRef Folder, const datalog::Relation &Of,
                          StringRef Extension) {
  SmallString<128> Path(Folder);
  sys::path::append(Path, Of.Name + Extension);
  return std::string(Path);
}

static Expected<std::unique_ptr<Engine>>
makeEngine(const datalog::Program &Rules) {
  if (ChosenEngine == EngineKind::BDD)
    return datalog::makeBDDEngine(Rules);
  return datalog::makeTupleEngine(Rules);
}

static Error readInputs(const datalog::Program &Rules, Engine &Store,
                        datalog::Provider *Facts) {
  for (RelationId Id : Rules.Relations.ids()) {
    const datalog::Relation &Each = Rules.Relations[Id];
    if (!Each.InputBDD)
      continue;
    if (Error Failed = readBDDFile(
            Rules, Id, fileOf(Rules.BaseDirectory, Each, ".bdd"), Store))
      return datalog::errorAt(Rules.Sources, Each.Place,
                              toString(std::move(Failed)));
  }
  return loadInputs(Rules, Store, Facts);
}

static Error writeRelations(const datalog::Program &Rules, Engine &Store) {
  for (RelationId Id : Rules.Relations.ids()) {
    const datalog::Relation &Each = Rules.Relations[Id];
    auto Write = [&](StringRef Extension, auto Writer) {
      return writeFile(
          fileOf(OutputFolder, Each, Extension),
          [&](raw_ostream &Out) { Writer(Rules, Id, Store, Out); });
    };
    if (Each.OutputTuples)
      if (Error Failed = Write(".tuples", datalog::writeTuples))
        return Failed;
    if (Each.OutputBDD)
      if (Error Failed = Write(".bdd", datalog::writeBDDFile))
        return Failed;
  }
  return Error::success();
}

static Expected<ExitStatus> runRules(const datalog::Program &Rules,
                                     datalog::Provider *Facts) {
  std::vector<datalog::Fact> Goals;
  for (const std::string &Text : Explained)
    if (Error Failed =
            parseFact(Rules, Text, "--explain").moveInto(Goals.emplace_back()))
      return Failed;
  if (!OutputFolder.empty())
    if (std::error_code Code = sys::fs::create_directories(OutputFolder))
      return createFileError(OutputFolder, Code);

  std::unique_ptr<Engine> Owned;
  if (Error Failed = makeEngine(Rules).moveInto(Owned))
    return Failed;
  // The end of the process frees it faster.
  Engine &Store = *Owned;
  BuryPointer(std::move(Owned));
  if (!Goals.empty())
    Store.keepHistory();
  if (Error Failed = readInputs(Rules, Store, Facts))
    return Failed;
  if (Error Failed = evaluate(Rules, Store))
    return Failed;
  if (Error Failed = writeRelations(Rules, Store))
    return Failed;

  bool AllHold = true;
  if (Error Failed = writeOutput([&](raw_ostream &Out) {
        printResults(Rules, Store, Out);
        for (const datalog::Fact &Goal : Goals)
          AllHold &= explain(Rules, Store, Goal, Out);
      }))
    return Failed;
  return AllHold ? ExitStatus::Success : ExitStatus::Violated;
}

static Expected<ExitStatus> runProgram(ArrayRef<std::string> Operands) {
  if (Operands.empty())
    return createStringError(
        "give a file of rules: pta datalog PROGRAM [INPUT...]");
  StringRef Path = Operands.front();
  if (Error Failed = checkNotOutput(Path))
    return Failed;
  Expected<Format> Form = chosenFormat();
  if (!Form)
    return Form.takeError();
  if (*Form != Format::Text)
    return createStringError("the only format of 'pta datalog' is text");
  ErrorOr<std::unique_ptr<MemoryBuffer>> Text =
      MemoryBuffer::getFileOrSTDIN(Path);
  if (std::optional<StringRef> Bundled = bundledRules(Path); !Text && Bundled)
    Text = MemoryBuffer::getMemBuffer(*Bundled, Path);
  if (!Text)
    return createStringError(Path + ": " + Text.getError().message());

  datalog::ParseOptions Options;
  Options.Lenient = Lenient;
  Options.Bundled = bundledRules;
  Analysis *Loaded = nullptr;
  bool Solved = false;
  std::optional<ProgramRelations> Facts;
  if (Operands.size() > 1) {
    Expected<Analysis &> Result = load(Operands.drop_front(), Extent::Whole);
    if (!Result)
      return Result.takeError();
    Loaded = &*Result;
    printNotes(Loaded->Input);
    Options.Facts = &Facts.emplace(Loaded->Input, Loaded->Models,
                                   [&]() -> Expected<const CallGraph &> {
                                     if (Error Failed = solve(*Loaded))
                                       return Failed;
                                     Solved = true;
                                     return Loaded->Graph;
                                   });
  }
  Expected<datalog::Program> Rules = parseProgram(std::move(*Text), Options);
  if (!Rules)
    return Rules.takeError();
  for (const std::string &Warning : Rules->Warnings)
    printMessage("warning: " + Warning);
  Expected<ExitStatus> Status = runRules(*Rules, Options.Facts);
  if (Status && Solved)
    printGapCount(*Loaded);
  return Status;
}

static Expected<ExitStatus> run(ArrayRef<std::string> Operands) {
  Expected<ExitStatus> Status = runProgram(Operands);
  if (Status)
    return Status;
  // Other commands' messages are one line; these go on with text and a caret.
  std::string Message = toString(Status.takeError());
  auto [First, Rest] = StringRef(Message).split('\n');
  printMessage("error: " + First);
  if (!Rest.empty())
    errs() << Rest << '\n';
  return ExitStatus::BadInput;
}
