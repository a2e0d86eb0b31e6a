//===- Plugin.cpp - The entry points of libPTA.so -------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// One library serves clang, opt and ld.lld. It takes LLVM and Clang from its
/// host, so nothing may call Clang before we know that the host has it.
//===----------------------------------------------------------------------===//

#include "pta/Frontend/Frontend.h"
#include "pta/Passes/Passes.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/raw_ostream.h"
#include <cstdlib>
#include <dlfcn.h>

#if LLVM_VERSION_MAJOR >= 22
#include "llvm/Plugins/PassPlugin.h"
#else
#include "llvm/Passes/PassPlugin.h"
#endif

using namespace llvm;

[[gnu::constructor]] static void registerWithClang() {
  if (dlsym(RTLD_DEFAULT, "_ZTVN5clang15PluginASTActionE"))
    pta::registerFrontendAction();
}

/// Keeps a message on one line, whatever a name in it holds.
static void printLine(StringRef Level, StringRef Message) {
  std::string Line = ("pta: " + Level + ": " + Message).str();
  std::ranges::replace_if(
      Line, [](unsigned char Byte) { return Byte < ' '; }, '?');
  errs() << Line << '\n';
}

static void note(StringRef Message) { printLine("note", Message); }

/// The hosts' own ways to fail give status 1, which means a violated policy.
[[noreturn]] static void fail(Error Failure) {
  printLine("error", toString(std::move(Failure)));
  sys::RunInterruptHandlers(); // Removes the host's unfinished output.
  std::_Exit(2);
}

extern "C" [[gnu::visibility("default")]] PassPluginLibraryInfo
llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "PTA", PTA_VERSION,
          [](PassBuilder &Builder) {
            pta::registerPasses(Builder, {&errs(), note, fail});
          }};
}
