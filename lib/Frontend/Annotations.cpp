//===- Annotations.cpp - Borrows annotations from Clang -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Annotations.h"
#include "clang/Basic/CodeGenOptions.h"
#include "clang/Basic/LangOptions.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;

namespace pta {

/// Whether the user's flags already give type tests a meaning.
static bool usesTypeTests(const clang::CodeGenOptions &Options,
                          const clang::LangOptions &Language) {
#if LLVM_VERSION_MAJOR >= 22
  if (Options.DevirtualizeSpeculatively)
    return true;
#endif
  return Options.WholeProgramVTables ||
         Language.Sanitize.hasOneOf(clang::SanitizerKind::CFI);
}

Annotations::Annotations(clang::CodeGenOptions &Options,
                         const clang::LangOptions &Language)
    : Options(Options) {
  AddedTypeTests = Language.CPlusPlus && !usesTypeTests(Options, Language);
  AddedLTOUnit = AddedTypeTests && !Options.LTOUnit;
  // OpenMP copies positions into strings that the program holds.
  AddedPositions =
      Options.getDebugInfo() == codegenoptions::NoDebugInfo && !Language.OpenMP;
  if (AddedTypeTests)
    Options.WholeProgramVTables = true;
  if (AddedLTOUnit)
    Options.LTOUnit = true;
  if (AddedPositions)
    Options.setDebugInfo(codegenoptions::LocTrackingOnly);
}

void Annotations::unpinVTables(Module &Generated) const {
  auto IsCopy = [](const Constant *Used) {
    const auto *Table = dyn_cast<GlobalVariable>(Used);
    return Table && Table->hasAvailableExternallyLinkage() &&
           Table->hasMetadata(LLVMContext::MD_type);
  };
  if (AddedTypeTests && any_of(make_pointer_range(Generated.globals()), IsCopy))
    removeFromUsedLists(Generated, IsCopy);
}

static void eraseIfUnused(Function *Declaration) {
  if (Declaration && Declaration->use_empty())
    Declaration->eraseFromParent();
}

static void removeTypeTests(Module &Generated, Intrinsic::ID Kind) {
  Function *Declaration = Generated.getFunction(Intrinsic::getName(Kind));
  if (!Declaration)
    return;
  for (User *Use : make_early_inc_range(Declaration->users())) {
    auto *Test = cast<CallInst>(Use);
    while (!Test->use_empty())
      cast<AssumeInst>(Test->user_back())->eraseFromParent();
    // A call through a member pointer tests an address made for the purpose.
    auto *Slot = dyn_cast<GetElementPtrInst>(Test->getArgOperand(0));
    Test->eraseFromParent();
    if (Slot && Slot->use_empty())
      Slot->eraseFromParent();
  }
  eraseIfUnused(Declaration);
}

/// Keeps the generalised function types, which -fcall-graph-section uses.
static void removeClassIds(GlobalObject &Global) {
  SmallVector<MDNode *> Entries;
  Global.getMetadata(LLVMContext::MD_type, Entries);
  Global.eraseMetadata(LLVMContext::MD_type);
  for (MDNode *Entry : Entries)
    if (const auto *Name = dyn_cast<MDString>(Entry->getOperand(1));
        Name && Name->getString().ends_with(".generalized"))
      Global.addMetadata(LLVMContext::MD_type, *Entry);
}

static void removeModuleFlag(Module &Generated, StringRef Key) {
  NamedMDNode *Flags = Generated.getModuleFlagsMetadata();
  if (!Flags)
    return;
  SmallVector<MDNode *> All(Flags->operands());
  Flags->clearOperands();
  for (MDNode *Flag : All)
    if (cast<MDString>(Flag->getOperand(1))->getString() != Key)
      Flags->addOperand(Flag);
}

void Annotations::remove(Module &Generated) const {
  if (AddedTypeTests) {
    Options.WholeProgramVTables = false;
    removeTypeTests(Generated, Intrinsic::type_test);
    removeTypeTests(Generated, Intrinsic::public_type_test);
    eraseIfUnused(Generated.getFunction(Intrinsic::getName(Intrinsic::assume)));
    for (GlobalVariable &Table : Generated.globals())
      Table.eraseMetadata(LLVMContext::MD_vcall_visibility);
    removeModuleFlag(Generated, "Virtual Function Elim");
  }
  if (AddedLTOUnit) {
    Options.LTOUnit = false;
    for (Function &Method : Generated)
      removeClassIds(Method);
    // Value profiling marks vtables too.
    if (!Options.hasProfileIRInstr())
      for (GlobalVariable &Table : Generated.globals())
        removeClassIds(Table);
  }
  if (AddedPositions) {
    Options.setDebugInfo(codegenoptions::NoDebugInfo);
    StripDebugInfo(Generated);
    removeModuleFlag(Generated, "Debug Info Version");
  }
}

} // namespace pta
