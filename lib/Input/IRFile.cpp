//===- IRFile.cpp - Reads bitcode and textual IR --------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Bitcode is loaded lazily and is not verified, which would take longer than
/// the analysis. LLVM's reader trusts its input, so crashes are caught instead.
//===----------------------------------------------------------------------===//

#include "IRFile.h"
#include "pta/Extract/Extract.h"
#include "pta/Input/Input.h"
#include "llvm/AsmParser/LLParser.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Support/CrashRecoveryContext.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/Threading.h"
#include <new>
#include <sys/resource.h>

using namespace llvm;
using namespace pta;

namespace {

struct LoadedModule {
  LoadedModule() {
    // The default handler prints, and exits. Errors are also returned.
    Context.setDiagnosticHandlerCallBack([](const DiagnosticInfo *, void *) {});
  }

  LLVMContext Context;
  std::unique_ptr<Module> IR;
};

/// A damaged count can make LLVM fill all the machine's memory. While this
/// lives, allocating far more than any file of this size needs fails instead.
class MemoryLimit {
public:
  explicit MemoryLimit(uint64_t FileSize) {
    constexpr uint64_t Base = 1 << 30, PerByte = 256, PerThread = 16 << 20;
    getrlimit(RLIMIT_DATA, &Old);
    auto Usage = MemoryBuffer::getFileAsStream("/proc/self/statm");
    if (!Usage)
      return;
    SmallVector<StringRef, 7> Fields;
    (*Usage)->getBuffer().split(Fields, ' ');
    uint64_t DataPages = 0;
    if (Fields.size() < 6 || Fields[5].getAsInteger(10, DataPages))
      return;
    uint64_t Bytes = DataPages * sys::Process::getPageSizeEstimate() + Base +
                     FileSize * PerByte +
                     hardware_concurrency().compute_thread_count() * PerThread;
    rlimit New = {std::min<rlim_t>(Old.rlim_cur, Bytes), Old.rlim_max};
    setrlimit(RLIMIT_DATA, &New);
  }
  MemoryLimit(const MemoryLimit &) = delete;
  ~MemoryLimit() { setrlimit(RLIMIT_DATA, &Old); }

private:
  rlimit Old = {};
};

} // namespace

[[noreturn]] static void abandonReading() {
  CrashRecoveryContext::GetCurrent()->HandleExit(1);
}

/// Turns a crash, a fatal error or an absurd allocation in \p Read into an
/// error. What \p Read had built by then is leaked.
static Error readGuarded(MemoryBufferRef File, function_ref<Error()> Read) {
  MemoryLimit Limit(File.getBufferSize());
  std::string Why = "LLVM crashed while reading it";
  fatal_error_handler_t OnFatal = [](void *Why, const char *Reason, bool) {
    *static_cast<std::string *>(Why) = StringRef(Reason).split('\n').first;
    abandonReading();
  };
  ScopedFatalErrorHandler Fatal(OnFatal, &Why);
  install_bad_alloc_error_handler(OnFatal, &Why);
  std::new_handler OldNewHandler =
      std::set_new_handler([] { report_bad_alloc_error("out of memory"); });
  CrashRecoveryContext::Enable();

  std::optional<Error> Outcome;
  CrashRecoveryContext().RunSafely([&] { Outcome.emplace(Read()); });

  CrashRecoveryContext::Disable();
  std::set_new_handler(OldNewHandler);
  remove_bad_alloc_error_handler();
  if (Outcome)
    return std::move(*Outcome);
  return createStringError("the IR is damaged: " + Twine(Why));
}

static Error consume(std::shared_ptr<LoadedModule> Loaded, bool OnlyReachable,
                     std::vector<LinkInput> &Results) {
  Expected<LinkInput> Facts = readModule(
      *Loaded->IR, {.Consume = true, .OnlyReachable = OnlyReachable});
  if (!Facts)
    return Facts.takeError();
  // Destroying a module takes long, and a command can exit without doing so.
  Facts->Buffers.push_back(std::move(Loaded));
  Results.push_back(std::move(*Facts));
  return Error::success();
}

/// An older reader may misread newer bitcode without noticing.
static Error checkProducer(MemoryBufferRef File) {
  std::string Producer =
      expectedToOptional(getBitcodeProducerString(File)).value_or("");
  StringRef Version = Producer;
  unsigned Major = 0;
  if (!Version.consume_front("LLVM") || Version.consumeInteger(10, Major) ||
      Major <= LLVM_VERSION_MAJOR)
    return Error::success();
  return createStringError("the bitcode is from LLVM " + Twine(Major) +
                           ", which is newer than the LLVM " +
                           Twine(LLVM_VERSION_MAJOR) +
                           " that this PTA was built with");
}

/// Says in the user's terms what an error of LLVM's bitcode reader means.
static Error explainBitcodeError(Error Failure) {
  return handleErrors(
      std::move(Failure), [](std::unique_ptr<ErrorInfoBase> Cause) -> Error {
        // PTA's own errors have no code.
        if (Cause->convertToErrorCode() == inconvertibleErrorCode())
          return Error(std::move(Cause));
        return createStringError("the bitcode is damaged: " +
                                 Twine(Cause->message()));
      });
}

Expected<std::vector<LinkInput>> pta::readBitcode(MemoryBufferRef File,
                                                  bool OnlyReachable) {
  std::vector<LinkInput> Results;
  Error Failure = readGuarded(File, [&]() -> Error {
    if (Error TooNew = checkProducer(File))
      return TooNew;
    Expected<std::vector<BitcodeModule>> Modules = getBitcodeModuleList(File);
    if (!Modules)
      return Modules.takeError();
    if (Modules->empty())
      return createStringError("the bitcode is damaged: it holds no module");
    for (BitcodeModule &Encoded : *Modules) {
      auto Loaded = std::make_shared<LoadedModule>();
      Loaded->Context.setDiscardValueNames(true);
      if (Error Unread = Encoded
                             .getLazyModule(Loaded->Context,
                                            /*ShouldLazyLoadMetadata=*/true,
                                            /*IsImporting=*/false)
                             .moveInto(Loaded->IR))
        return Unread;
      if (Error Unread =
              consume(Loaded, OnlyReachable && Modules->size() == 1, Results))
        return Unread;
    }
    return Error::success();
  });
  if (Failure)
    return explainBitcodeError(std::move(Failure));
  return Results;
}

static Error parseAndVerify(MemoryBufferRef File, Module &Target) {
  StringRef Text = File.getBuffer();
  Text.consume_front("\xEF\xBB\xBF");
  // The lexer needs a null at the end, which a mapped file may lack.
  auto Copy = MemoryBuffer::getMemBufferCopy(Text, File.getBufferIdentifier());
  Text = Copy->getBuffer();
  SourceMgr Sources;
  Sources.AddNewSourceBuffer(std::move(Copy), SMLoc());

  // Upgrading debug information would print and abort if the IR is invalid.
  SMDiagnostic Problem;
  if (LLParser(Text, Sources, Problem, &Target, nullptr, Target.getContext())
          .Run(/*UpgradeDebugInfo=*/false))
    return createStringError("line " + Twine(Problem.getLineNo()) +
                             ", column " + Twine(Problem.getColumnNo() + 1) +
                             ": " + Problem.getMessage());

  std::string Report;
  raw_string_ostream Stream(Report);
  bool BrokenDebugInfo = false;
  if (verifyModule(Target, &Stream, &BrokenDebugInfo))
    return createStringError("the IR is invalid: " +
                             StringRef(Report).split('\n').first);
  if (BrokenDebugInfo)
    StripDebugInfo(Target);
  return Error::success();
}

Expected<std::vector<LinkInput>> pta::readTextualIR(MemoryBufferRef File,
                                                    bool OnlyReachable) {
  std::vector<LinkInput> Results;
  Error Failure = readGuarded(File, [&]() -> Error {
    auto Loaded = std::make_shared<LoadedModule>();
    Loaded->IR =
        std::make_unique<Module>(File.getBufferIdentifier(), Loaded->Context);
    if (Error Invalid = parseAndVerify(File, *Loaded->IR))
      return Invalid;
    return consume(Loaded, OnlyReachable, Results);
  });
  if (Failure)
    return Failure;
  return Results;
}
