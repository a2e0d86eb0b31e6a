//===- Extract.cpp - Turns a module into facts ----------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Definitions are extracted as they are referred to, so that the bodies of a
/// lazily loaded program are read only if something can lead to them.
//===----------------------------------------------------------------------===//

#include "FunctionExtractor.h"
#include "llvm/IR/Constants.h"

using namespace llvm;
using namespace pta;

namespace {

class ModuleExtractor {
public:
  ModuleExtractor(Module &IR, const ExtractOptions &Options)
      : IR(IR), Options(Options), Tables(IR, Options.Source),
        Functions(Tables, Options, !Options.Source && isOptimized(IR)) {}

  Expected<Unit> run();

private:
  /// Only the optimiser finds that an address matters within the module alone.
  static bool isOptimized(const Module &IR) {
    return any_of(IR.global_objects(), [](const GlobalObject &Global) {
      return Global.getUnnamedAddr() == GlobalValue::UnnamedAddr::Local;
    });
  }

  bool wantsEverything() const;
  void declareAll();
  void addFlagToTargets(const Constant &Value, Symbol::Flag Flag);
  void extractVariable(const GlobalVariable &Variable, SymbolId Id);
  Error extractDefinition(GlobalValue &Global, SymbolId Id);

  Module &IR;
  const ExtractOptions &Options;
  UnitBuilder Tables;
  FunctionExtractor Functions;
};

} // namespace

/// Code generation turns other operations into calls of these.
static bool isCalledByCodeGeneration(StringRef Name) {
  return is_contained(ArrayRef<StringRef>{"bcmp", "memchr", "memcmp", "memcpy",
                                          "memmove", "memset",
                                          "__stack_chk_fail"},
                      Name);
}

static bool holdsInitializers(const GlobalVariable &Variable) {
  StringRef Section = Variable.getSection();
  return Variable.getName() == "llvm.global_ctors" ||
         Variable.getName() == "llvm.global_dtors" ||
         any_of(ArrayRef<StringRef>{".init_array", ".fini_array",
                                    ".preinit_array", ".ctors", ".dtors"},
                [&](StringRef Prefix) { return Section.starts_with(Prefix); });
}

/// Whether the runtime libraries, the linker or the loader may use \p Global
/// though no code names it. C names are kept because a library may import any.
static bool mayBeUsedFromOutside(const GlobalValue &Global) {
  if (!isa<Function>(Global))
    return isa<GlobalIFunc, GlobalAlias>(Global) || Global.hasSection();
  StringRef Name = Global.getName();
  return Name == "main" || isCalledByCodeGeneration(Name) ||
         any_of(ArrayRef<StringRef>{"_Zn", "_Zd", "__"},
                [&](StringRef Prefix) { return Name.starts_with(Prefix); }) ||
         Name.ends_with("alloc") || Name.ends_with("memalign") ||
         Name.starts_with("malloc") || Name == "free";
}

bool ModuleExtractor::wantsEverything() const {
  const Function *Main = IR.getFunction("main");
  return !Options.Consume || !Options.OnlyReachable || !Main ||
         Main->isDeclaration() || IR.getFunction("dlsym") ||
         IR.getFunction("dlvsym") || IR.getFunction("dlopen");
}

void ModuleExtractor::addFlagToTargets(const Constant &Value,
                                       Symbol::Flag Flag) {
  Tables.forEachPointee(Value, 0, [&](Pointee Found) {
    Symbol &Target = Tables.Facts.Symbols[Found.Target];
    if (Target.Form != Symbol::Variable)
      Target.Flags |= Flag;
  });
}

void ModuleExtractor::declareAll() {
  auto IsSymbol = [](const GlobalValue &Global) {
    return !Global.getName().starts_with("llvm.") &&
           !(Global.hasPrivateLinkage() && isa<GlobalVariable>(Global) &&
             !Global.hasSection());
  };
  for (GlobalValue &Global : IR.global_values()) {
    if (!IsSymbol(Global))
      continue;
    SymbolId Id = Tables.declare(Global);
    if (!Global.isDeclaration() && isCalledByCodeGeneration(Global.getName()))
      Tables.Facts.Symbols[Id].Flags |= Symbol::UsedByName;
    if (Options.OnSymbol)
      Options.OnSymbol(Global, Id);
  }
  bool Everything = wantsEverything();
  for (GlobalValue &Global : IR.global_values())
    if ((Everything || mayBeUsedFromOutside(Global)) && IsSymbol(Global))
      Tables.use(Global);
  for (GlobalVariable &Variable : IR.globals())
    if (Variable.hasInitializer() && holdsInitializers(Variable))
      addFlagToTargets(*Variable.getInitializer(), Symbol::Initializer);
  Tables.useNamesIn(IR.getModuleInlineAsm());
}

void ModuleExtractor::extractVariable(const GlobalVariable &Variable,
                                      SymbolId Id) {
  Body Contents;
  Tables.forEachPointee(*Variable.getInitializer(), 0, [&](Pointee Found) {
    Contents.Pointees.push_back(Found);
  });
  SmallVector<MDNode *> Types;
  if (Options.Source)
    Variable.getMetadata(LLVMContext::MD_type, Types);
  for (const MDNode *Type : Types) {
    ClassId Class = Options.Source->classOf(*Type->getOperand(1));
    const auto *Offset = mdconst::extract<ConstantInt>(Type->getOperand(0));
    if (Class != ClassId::Unknown)
      Contents.AddressPoints.push_back(
          {uint32_t(Offset->getZExtValue()), Class});
  }
  RecordId Held = Tables.elementRecordOf(*Variable.getValueType());
  Tables.Facts.Symbols[Id].Record = Held;
  Tables.Facts.Symbols[Id].Size = Tables.sizeOf(*Variable.getValueType());
  if (!Contents.Pointees.empty() || !Contents.AddressPoints.empty())
    Tables.setBody(Id, Contents);
}

Error ModuleExtractor::extractDefinition(GlobalValue &Global, SymbolId Id) {
  Tables.Facts.Symbols[Id].Flags &= ~Symbol::Unextracted;
  if (auto *Callee = dyn_cast<Function>(&Global)) {
    if (Error Damaged = Callee->materialize())
      return Damaged;
    Functions.extract(*Callee, Id);
    // Other functions may still refer to a block whose address is taken.
    if (Options.Consume &&
        none_of(*Callee, std::mem_fn(&BasicBlock::hasAddressTaken)))
      Callee->dropAllReferences();
  } else if (auto *Variable = dyn_cast<GlobalVariable>(&Global)) {
    extractVariable(*Variable, Id);
  } else {
    Pointee Found;
    Tables.forEachPointee(*cast<Constant>(Global.getOperand(0)), 0,
                          [&](Pointee Target) { Found = Target; });
    Symbol &Indirect = Tables.Facts.Symbols[Id];
    Indirect.Target = Found.Target;
    Indirect.Addend = Found.Addend;
    if (Found.Target == SymbolId::None) {
      Indirect.Form = Symbol::Variable;
      Indirect.Flags |= Symbol::Constant;
    }
  }
  return Error::success();
}

Expected<Unit> ModuleExtractor::run() {
  declareAll();
  for (size_t Next = 0; Next != Tables.Wanted.size(); ++Next) {
    auto [Global, Id] = Tables.Wanted[Next];
    if (Error Damaged = extractDefinition(*Global, Id))
      return Damaged;
  }
  for (uint32_t Id : Tables.UsedLoosely)
    Tables.Facts.Records[RecordId(Id)].Punnable |=
        !Tables.HasMethods.contains(Id);
  if (Options.Source)
    Options.Source->finish(Tables.Facts);
  return std::move(Tables.Facts);
}

Expected<Unit> pta::extractFacts(Module &Source,
                                 const ExtractOptions &Options) {
  return ModuleExtractor(Source, Options).run();
}
