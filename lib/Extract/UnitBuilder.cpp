//===- UnitBuilder.cpp - Symbols, constants and positions -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "UnitBuilder.h"
#include "pta/Facts/Encoding.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Operator.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace pta;

SourceInfo::~SourceInfo() = default;

UnitBuilder::UnitBuilder(Module &IR, SourceInfo *Source)
    : IR(IR), Layout(IR.getDataLayout()), Source(Source),
      Word(Layout.getPointerSize()) {
  Facts.Storage = std::make_shared<BumpPtrAllocator>();
  Facts.Source = save(IR.getSourceFileName());
  Facts.PointerSize = Word;
  Facts.FromSource = Source;
  Globals.reserve(IR.size() + IR.global_size());
}

StringRef UnitBuilder::save(StringRef Text) {
  return Text.copy(*Facts.Storage);
}

static Symbol::LinkageKind linkageOf(const GlobalValue &Global) {
  if (Global.isDeclaration())
    return Symbol::Undefined;
  if (Global.hasAvailableExternallyLinkage())
    return Symbol::Available;
  if (Global.hasLocalLinkage())
    return Symbol::Local;
  return Global.isWeakForLinker() ? Symbol::Weak : Symbol::Strong;
}

/// libstdc++ writes the frame of `std::noop_coroutine()` by hand, with a plain
/// function that resumes and destroys it.
static bool isPartOfNoopCoroutine(const GlobalValue &Global) {
  return Global.getName().starts_with(
      "_ZNSt7__n486116coroutine_handleINS_22noop_coroutine_promiseEE");
}

void UnitBuilder::describe(Function &Callee, Symbol &Result) {
  SmallVector<unsigned, 8> Order;
  FunctionType &Type = *Callee.getFunctionType();
  Result.Type = signatureOf(Type, Type.params(), Callee.getAttributes(), Order);
  // A thunk's `this` does not point to the class of its method.
  if (Result.Name.starts_with("_ZT"))
    Result.Type.ReceiverSize = 0;
  if (Callee.isPresplitCoroutine() ||
      (isPartOfNoopCoroutine(Callee) && Result.Name.contains("7__frame")))
    Result.Flags |= Symbol::Coroutine;
  if (!Source)
    return;
  SourceInfo::FunctionInfo Info = Source->describe(Callee);
  Result.Type.Source = Info.Type;
  if (Info.AddressCast)
    Result.Flags |= Symbol::AddressCast;
}

SymbolId UnitBuilder::declare(GlobalValue &Global) {
  Symbol New{.Name =
                 save(GlobalValue::dropLLVMManglingEscape(Global.getName())),
             .Linkage = linkageOf(Global)};
  if (Global.hasHiddenVisibility())
    New.Flags |= Symbol::Hidden;
  if (Global.hasExternalWeakLinkage())
    New.Flags |= Symbol::MayBeAbsent;
  if (New.isDefined())
    New.Flags |= Symbol::Unextracted;

  if (auto *Callee = dyn_cast<Function>(&Global)) {
    describe(*Callee, New);
  } else if (auto *Variable = dyn_cast<GlobalVariable>(&Global)) {
    New.Form = Symbol::Variable;
    New.SectionName = save(Variable->getSection());
    if (Variable->isConstant())
      New.Flags |= Symbol::Constant;
    if (New.Name.starts_with("_ZTV") || New.Name.starts_with("_ZTC"))
      New.Flags |= Symbol::VTable;
  } else {
    New.Form = isa<GlobalAlias>(Global) ? Symbol::Alias : Symbol::IFunc;
  }
  SymbolId Id = Facts.Symbols.add(New);
  Globals.try_emplace(&Global, GlobalEntry{&Global, Id});
  return Id;
}

SymbolId UnitBuilder::use(const GlobalValue &Global) {
  auto Known = Globals.find(&Global);
  if (Known == Globals.end()) {
    declare(const_cast<GlobalValue &>(Global));
    Known = Globals.find(&Global);
  }
  GlobalEntry &Entry = Known->second;
  if (!std::exchange(Entry.Used, true) && Facts.Symbols[Entry.Id].isDefined())
    Wanted.emplace_back(Entry.Global, Entry.Id);
  return Entry.Id;
}

SymbolId UnitBuilder::addNamed(Symbol New) {
  if (auto Known = Extras.find(New.Name); Known != Extras.end())
    return Known->second;
  New.Name = save(New.Name);
  return Extras[New.Name] = Facts.Symbols.add(New);
}

SymbolId UnitBuilder::synthetic(StringRef Name) {
  return addNamed({.Name = Name,
                   .Form = Symbol::Variable,
                   .Linkage = Symbol::Weak,
                   .Flags = Symbol::Synthetic,
                   .Size = Word});
}

SymbolId UnitBuilder::useName(StringRef Name) {
  const GlobalValue *Global = IR.getNamedValue(Name);
  return Global ? use(*Global)
                : addNamed({.Name = Name, .Flags = Symbol::MayBeAbsent});
}

bool UnitBuilder::useNamesIn(StringRef Assembly) {
  auto InName = [](char C) { return isAlnum(C) || C == '_' || C == '.'; };
  bool Known = false;
  for (StringRef Line : split(Assembly, '\n')) {
    if (Line.ltrim().starts_with(".asci"))
      continue;
    while (!(Line = Line.drop_until(InName)).empty()) {
      StringRef Name = Line.take_while(InName);
      Line = Line.drop_front(Name.size());
      if (isDigit(Name.front()) || Name.front() == '.')
        continue;
      SymbolId Id = useName(Name);
      Facts.Symbols[Id].Flags |= Symbol::UsedByName;
      Known |= IR.getNamedValue(Name) != nullptr;
    }
  }
  return Known;
}

bool UnitBuilder::holdsNoPointers(const GlobalValue &Global) {
  const auto *Variable = dyn_cast<GlobalVariable>(&Global);
  return Variable && Variable->isConstant() &&
         Variable->hasDefinitiveInitializer() &&
         isa<ConstantData>(Variable->getInitializer());
}

void UnitBuilder::forEachPointee(const Constant &Value, uint64_t Offset,
                                 function_ref<void(Pointee)> Report) {
  if (isa<ConstantData, BlockAddress>(Value))
    return;
  if (const auto *Global = dyn_cast<GlobalValue>(&Value)) {
    if (!holdsNoPointers(*Global))
      Report({uint32_t(Offset), use(*Global), 0});
    // A handle stands for the coroutine as well as for its frame.
    if (const auto *Frame = dyn_cast<GlobalVariable>(Global);
        Frame && isPartOfNoopCoroutine(*Frame) && Frame->hasInitializer())
      forEachPointee(*Frame->getInitializer(), 0, [&](Pointee Resumer) {
        Report({uint32_t(Offset), Resumer.Target, 0});
      });
    return;
  }
  auto Operand = [&](unsigned Index) -> const Constant & {
    return *cast<Constant>(Value.getOperand(Index));
  };
  if (isa<ConstantAggregate>(Value)) {
    auto *Struct = dyn_cast<StructType>(Value.getType());
    for (unsigned Index : seq(Value.getNumOperands())) {
      uint64_t At =
          Struct ? Layout.getStructLayout(Struct)->getElementOffset(Index)
                 : uint64_t(Index) * sizeOf(*Operand(Index).getType());
      forEachPointee(Operand(Index), Offset + At, Report);
    }
    return;
  }
  APInt Addend(Layout.getIndexSizeInBits(0), 0);
  if (const auto *GEP = dyn_cast<GEPOperator>(&Value))
    GEP->accumulateConstantOffset(Layout, Addend);
  // In a relative pointer, `target - here`, only the target counts.
  unsigned Opcode = Operator::getOpcode(&Value);
  bool Both = Opcode == Instruction::Add || Opcode == Instruction::Xor ||
              (Opcode == Instruction::Sub && isa<ConstantData>(Operand(0)));
  for (unsigned Index : seq(Both ? 2U : 1U))
    forEachPointee(Operand(Index), Offset, [&](Pointee Found) {
      if (Addend.isSignedIntN(30))
        Found.Addend += int32_t(Addend.getSExtValue());
      Report(Found);
    });
}

Position UnitBuilder::positionOf(const DIScope &Scope, unsigned Line) {
  const DIFile *File = Scope.getFile();
  if (!File)
    return {};
  auto [Entry, New] = Files.try_emplace(File);
  if (New) {
    SmallString<128> Path(File->getFilename());
    sys::path::remove_dots(Path, /*remove_dot_dot=*/true);
    Entry->second = Facts.Files.add(save(Path));
  }
  return {Entry->second, Line};
}

Position UnitBuilder::positionOf(const DILocation *Location) {
  if (!Location || !Location->getLine())
    return {};
  Position Result = positionOf(*Location->getScope(), Location->getLine());
  Result.Column = Location->getColumn();
  return Result;
}

void UnitBuilder::setBody(SymbolId Owner, const Body &Contents) {
  Encoded.clear();
  encodeBody(Contents, Encoded);
  Facts.Symbols[Owner].EncodedBody = save({Encoded.data(), Encoded.size()});
}
