//===- Frontend.cpp - Puts facts into each object -------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "pta/Frontend/Frontend.h"
#include "ASTSourceInfo.h"
#include "Annotations.h"
#include "pta/Facts/Assembly.h"
#include "pta/Facts/Encoding.h"
#include "pta/Passes/SiteTag.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendPluginRegistry.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace pta {

static void report(const CompilerInstance &Compiler,
                   DiagnosticsEngine::Level Level, StringRef Message) {
  DiagnosticsEngine &Engine = Compiler.getDiagnostics();
  Engine.Report(Engine.getCustomDiagID(Level, "pta: %0")) << Message;
}

static bool generatesCode(const CompilerInstance &Compiler) {
  using namespace frontend;
  return llvm::is_contained({EmitObj, EmitAssembly, EmitBC, EmitLLVM},
                            Compiler.getFrontendOpts().ProgramAction) &&
         !Compiler.getLangOpts().CUDAIsDevice &&
         !Compiler.getLangOpts().OpenMPIsTargetDevice;
}

/// Site ids are of use only to a later reader of the IR, and they would keep
/// -fmerge-functions from finding functions equal.
static bool needsSiteTags(const CompilerInstance &Compiler) {
  const CodeGenOptions &Options = Compiler.getCodeGenOpts();
  frontend::ActionKind Action = Compiler.getFrontendOpts().ProgramAction;
  return (Action == frontend::EmitBC || Action == frontend::EmitLLVM ||
          Options.PrepareForLTO) &&
         !Options.MergeFunctions;
}

/// Applies -ffile-prefix-map as Clang does: the last match wins.
static SmallString<128> remapPath(const CodeGenOptions &Options,
                                  StringRef Path) {
  SmallString<128> Mapped(Path);
  for (const auto &[From, To] : llvm::reverse(Options.DebugPrefixMap))
    if (llvm::sys::path::replace_path_prefix(Mapped, From, To))
      break;
  return Mapped;
}

static llvm::Error embedFacts(CompilerInstance &Compiler,
                              llvm::Module &Generated) {
  auto Source = createSourceInfo(Compiler, Generated);
  if (!Source)
    return Source.takeError();

  std::vector<std::pair<llvm::CallBase *, SiteTag>> Sites;
  ExtractOptions Options;
  Options.Source = Source->get();
  if (needsSiteTags(Compiler))
    Options.OnCall = [&](llvm::CallBase &Site, SymbolId Caller,
                         uint32_t Index) {
      if (callsThroughPointer(Site))
        Sites.push_back({&Site, {0, Caller, Index}});
    };
  llvm::Expected<Unit> Facts = extractFacts(Generated, Options);
  if (!Facts)
    return Facts.takeError();

  SmallString<128> Path =
      remapPath(Compiler.getCodeGenOpts(), Generated.getSourceFileName());
  Facts->Source = Path;
  Generated.appendModuleInlineAsm(toAssembly(encodeUnit(*Facts)));

  uint64_t UnitKey = Sites.empty() ? 0 : keyOf(*Facts);
  for (auto &[Site, Id] : Sites)
    setSiteTag(*Site, {UnitKey, Id.Caller, Id.Index});
  return llvm::Error::success();
}

namespace {

class EmbedFactsPass : public llvm::PassInfoMixin<EmbedFactsPass> {
public:
  EmbedFactsPass(CompilerInstance &Compiler, Annotations Borrowed)
      : Compiler(Compiler), Borrowed(Borrowed) {}

  llvm::PreservedAnalyses run(llvm::Module &Generated,
                              llvm::ModuleAnalysisManager &) {
    // Our questions lay out records that the program never needed, which must
    // not draw warnings such as -Wpadded.
    DiagnosticsEngine &Engine = Compiler.getDiagnostics();
    bool WasSuppressed = Engine.getSuppressAllDiagnostics();
    Engine.setSuppressAllDiagnostics(true);
    Borrowed.unpinVTables(Generated);
    llvm::Error Failure = embedFacts(Compiler, Generated);
    Borrowed.remove(Generated);
    Engine.setSuppressAllDiagnostics(WasSuppressed);
    if (Failure)
      report(Compiler, DiagnosticsEngine::Error, toString(std::move(Failure)));
    return llvm::PreservedAnalyses::none();
  }

  static bool isRequired() { return true; }

private:
  CompilerInstance &Compiler;
  Annotations Borrowed;
};

void schedulePass(CompilerInstance &Compiler) {
  CodeGenOptions &Options = Compiler.getCodeGenOpts();
  Options.ClearASTBeforeBackend = false;
  // The callback outlives its unit when one compiler has several inputs, and
  // some pipelines start twice.
  auto Pending = std::make_shared<std::optional<Annotations>>(
      std::in_place, Options, Compiler.getLangOpts());
  auto AddPass = [&Compiler, Pending](llvm::ModulePassManager &Passes,
                                      llvm::OptimizationLevel) {
    if (*Pending)
      Passes.addPass(EmbedFactsPass(Compiler, **Pending));
    Pending->reset();
  };
  Options.PassBuilderCallbacks.emplace_back(
      [AddPass](llvm::PassBuilder &Builder) {
        Builder.registerPipelineStartEPCallback(AddPass);
      });
}

class FactsAction final : public PluginASTAction {
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef File) override {
    auto Refuse = [&](const Twine &Reason) {
      report(Compiler, DiagnosticsEngine::Warning,
             ("no facts for '" + File + "': " + Reason).str());
    };
    if (!generatesCode(Compiler))
      return std::make_unique<ASTConsumer>();
    if (!Compiler.getTarget().getTriple().isOSBinFormatELF())
      Refuse("the target does not use ELF");
    else if (Compiler.getCodeGenOpts().DisableLLVMPasses)
      Refuse("remove -save-temps or -disable-llvm-passes");
    else
      schedulePass(Compiler);
    return std::make_unique<ASTConsumer>();
  }

  bool ParseArgs(const CompilerInstance &Compiler,
                 const std::vector<std::string> &Arguments) override {
    if (Arguments.empty())
      return true;
    report(Compiler, DiagnosticsEngine::Error,
           "the plugin takes no arguments, but got '" + Arguments[0] + "'");
    return false;
  }

  ActionType getActionType() override { return AddBeforeMainAction; }
};

} // namespace

void registerFrontendAction() {
  static FrontendPluginRegistry::Add<FactsAction> Entry(
      "pta", "puts the facts for a call graph into each object");
}

} // namespace pta
