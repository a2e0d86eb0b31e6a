//===- Module.cpp - The facts of a module ---------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Embedded facts are sharper than those of the IR at hand, which may be
/// optimised and has lost the source's types. But `llvm-link` may have added
/// code that was compiled without the plugin, and then they are not the whole
/// story.
//===----------------------------------------------------------------------===//

#include "llvm/IR/Module.h"
#include "pta/Extract/Extract.h"
#include "pta/Facts/Assembly.h"
#include "pta/Facts/Encoding.h"
#include "pta/Facts/Toolchain.h"
#include "pta/Input/Input.h"

using namespace llvm;
using namespace pta;

/// Whether the facts must have a symbol for \p Global. Passes make private and
/// local constants freely, and code is needed to use them.
static bool needsFacts(const GlobalValue &Global) {
  if (Global.isDeclarationForLinker() || Global.hasAppendingLinkage())
    return false;
  const auto *Variable = dyn_cast<GlobalVariable>(&Global);
  return !Variable || !Variable->hasLocalLinkage() || Variable->hasSection();
}

static const GlobalValue *findUnaccounted(const Module &Source,
                                          ArrayRef<Unit> Units) {
  DenseMap<StringRef, bool> IsStrong;
  for (const Unit &Facts : Units)
    for (const Symbol &Global : Facts.Symbols)
      if (Global.isDefined())
        IsStrong[Global.Name] |= Global.Linkage == Symbol::Strong;

  for (const GlobalValue &Global : Source.global_values()) {
    if (!needsFacts(Global))
      continue;
    StringRef Name = GlobalValue::dropLLVMManglingEscape(Global.getName());
    if (auto Entry = IsStrong.find(Name); Entry != IsStrong.end()) {
      // A strong definition without facts may have replaced a weak one.
      if (Global.hasExternalLinkage() && !Entry->second)
        return &Global;
    } else if (!isToolchainSymbol(Name) &&
               !isDerivedFrom(Name, [&](StringRef Stem) {
                 return IsStrong.contains(Stem);
               })) {
      return &Global;
    }
  }
  return nullptr;
}

/// Hides the blobs from extraction, which would find every name in them.
static Expected<Unit> extractBesideFacts(Module &Source,
                                         const ExtractOptions &Options) {
  std::string Assembly = Source.getModuleInlineAsm();
  Source.setModuleInlineAsm(withoutFacts(Assembly));
  Expected<Unit> Facts = extractFacts(Source, Options);
  Source.setModuleInlineAsm(Assembly);
  return Facts;
}

Expected<LinkInput> pta::readModule(Module &Source,
                                    const ExtractOptions &Options) {
  LinkInput Result;
  std::vector<Unit> &Units = Result.Images.emplace_back().Units;

  auto Blobs = std::make_shared<std::string>();
  if (Error Failure =
          fromAssembly(Source.getModuleInlineAsm()).moveInto(*Blobs))
    return Failure;
  if (Error Failure = decodeUnits(*Blobs).moveInto(Units))
    return Failure;

  if (!Units.empty()) {
    const GlobalValue *Stranger = findUnaccounted(Source, Units);
    if (!Stranger) {
      Result.Buffers.push_back(std::move(Blobs));
      Result.UsesEmbeddedFacts = true;
      return Result;
    }
    Result.Notes.push_back(
        ("'" + Stranger->getName() + "' in " + Source.getModuleIdentifier() +
         " was compiled without -fplugin=libPTA.so, so the module's embedded "
         "facts are not used and its IR is analysed instead")
            .str());
    Units.clear();
  }

  if (Error Failure =
          extractBesideFacts(Source, Options).moveInto(Units.emplace_back()))
    return Failure;
  return Result;
}
