//===- Passes.cpp - The passes that opt and ld.lld can name ---------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "pta/Passes/Passes.h"
#include "CallTargets.h"
#include "pta/Models/Models.h"
#include "pta/Report/Options.h"
#include "pta/Report/Report.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;

namespace pta {
namespace {

constexpr StringLiteral PrinterName = "print<pta-callgraph>";
constexpr StringLiteral TierPrefix = "cg-";

struct PassOptions {
  bool Print = false; ///< Else attach metadata.
  AnalysisOptions Analysis = {};
  LinkOptions Linking;
  std::vector<std::string> ModelPaths;
  std::vector<std::string> OutputPaths;
};

class CallTargetsPass : public PassInfoMixin<CallTargetsPass> {
public:
  CallTargetsPass(StringRef Text, PassOptions Options, PassHost Host)
      : Text(Text), Options(std::move(Options)), Host(std::move(Host)) {}

  PreservedAnalyses run(Module &Source, ModuleAnalysisManager &) {
    if (Error Failure = analyze(Source))
      Host.Fail(std::move(Failure));
    // No analysis reads our metadata.
    return PreservedAnalyses::all();
  }

  void printPipeline(raw_ostream &Out, function_ref<StringRef(StringRef)>) {
    Out << Text;
  }
  static bool isRequired() { return true; }

private:
  Error analyze(Module &Source) const;

  std::string Text; ///< As the pipeline has it.
  PassOptions Options;
  PassHost Host;
};

} // namespace

Error CallTargetsPass::analyze(Module &Source) const {
  ModelSet Models = ModelSet::builtin();
  for (const std::string &Path : Options.ModelPaths) {
    ErrorOr<std::unique_ptr<MemoryBuffer>> File = MemoryBuffer::getFile(Path);
    if (!File)
      return createStringError(Path + ": " + File.getError().message());
    if (Error Failure = Models.add(**File))
      return Failure;
  }

  Expected<ModuleGraph> Joined =
      ModuleGraph::build(Source, Models, Options.Linking, Options.Analysis);
  if (!Joined)
    return Joined.takeError();
  const ModuleGraph::Solution &Whole = Joined->whole();
  for (const std::string &Path : Options.OutputPaths)
    if (Error Failure = writeFile(Path, [&](raw_ostream &Out) {
          writeGraph(Whole.Input, Whole.Graph, formatOfPath(Path), Out);
        }))
      return Failure;

  for (const std::string &Note : Whole.Input.Notes)
    Host.Note(Note);
  if (Options.Print)
    printTargets(Source, *Joined, *Host.Listing);
  else
    attachTargets(Source, *Joined);
  return Error::success();
}

static Error parseParameter(StringRef Parameter, PassOptions &Options) {
  auto [Key, Value] = Parameter.split('=');
  Expected<bool> Known = parseAnalysisOption(Key, Value, Options.Analysis);
  if (!Known || *Known)
    return Known.takeError();
  if (Key == "out" || Key == "models") {
    if (Value.empty())
      return createStringError("'" + Key + "' needs a file, as in " + Key +
                               "=FILE");
    if (Key == "out")
      if (Error Missing = checkAvailable(formatOfPath(Value)))
        return Missing;
    (Key == "out" ? Options.OutputPaths : Options.ModelPaths)
        .emplace_back(Value);
  } else if (Parameter == "library") {
    Options.Linking.Library = true;
  } else if (Options.Print && Key == Parameter) {
    return Tier::parse(Parameter).moveInto(Options.Analysis.Precision);
  } else {
    return createStringError("unknown parameter '" + Parameter +
                             "'; the parameters are out=FILE, models=FILE, "
                             "budget=LIMIT, heap=site|type and library");
  }
  return Error::success();
}

static Expected<PassOptions> parsePass(StringRef Text) {
  PassOptions Options;
  Options.Print = Text.consume_front(PrinterName);
  if (!Options.Print) {
    StringRef Name = Text.take_front(Text.find('<'));
    Text = Text.drop_front(Name.size());
    if (Error Failure = Tier::parse(Name.drop_front(TierPrefix.size()))
                            .moveInto(Options.Analysis.Precision))
      return Failure;
  }
  if (!Text.empty() && !(Text.consume_front("<") && Text.consume_back(">")))
    return createStringError("parameters go between '<' and '>', and are "
                             "separated by ';'");
  for (StringRef Parameter : split(Text, ';'))
    if (!Parameter.empty())
      if (Error Failure = parseParameter(Parameter, Options))
        return Failure;
  return Options;
}

void registerPasses(PassBuilder &Builder, PassHost Host) {
  Builder.registerPipelineParsingCallback(
      [Host = std::move(Host)](StringRef Text, ModulePassManager &Passes,
                               ArrayRef<PassBuilder::PipelineElement> Inner) {
        if (!Inner.empty() ||
            (!Text.starts_with(TierPrefix) && !Text.starts_with(PrinterName)))
          return false;
        Expected<PassOptions> Options = parsePass(Text);
        if (!Options) {
          Host.Fail(
              createStringError(Text + ": " + toString(Options.takeError())));
          return false;
        }
        Passes.addPass(CallTargetsPass(Text, std::move(*Options), Host));
        return true;
      });
}

} // namespace pta
