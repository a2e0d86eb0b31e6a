//===- Calls.cpp - Calls and inline assembly ------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "FunctionExtractor.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/InlineAsm.h"

using namespace llvm;
using namespace pta;

VarId FunctionExtractor::resultOf(Instruction &Source) {
  return Source.use_empty() ? VarId::None : varOf(&Source);
}

void FunctionExtractor::visitCallBase(CallBase &Site) {
  Value *Callee = resolve(Site.getCalledOperand());
  if (auto *Named = dyn_cast<Function>(Callee); Named && Named->isIntrinsic())
    return extractIntrinsic(Site, Named->getIntrinsicID());
  Emit.Where = Tables.positionOf(Site.getDebugLoc());
  if (Site.isInlineAsm())
    return extractAssembly(Site);

  Call New;
  // A call through a local variable is indirect, whatever that holds.
  auto *Named = dyn_cast<GlobalValue>(Site.getCalledOperand());
  if (Named && !isa<GlobalVariable>(Named)) {
    New.Callee = Tables.use(*Named);
    if (Site.arg_size())
      if (std::optional<int64_t> Offset = offsetFromThis(Site.getArgOperand(0)))
        CallsOnThis.emplace_back(Out.Calls.size(), *Offset);
  } else if (!matchVirtualCall(Site, New)) {
    New.Form = Call::Indirect;
    New.Pointer = varOf(Callee);
  }
  addCall(Site, New);
}

void FunctionExtractor::addCall(CallBase &Site, Call New) {
  addCall(Site, New, SmallVector<Value *, 8>(Site.args()));
}

void FunctionExtractor::addCall(CallBase &Site, Call New,
                                ArrayRef<Value *> Arguments) {
  SmallVector<Type *, 8> Types;
  for (Value *Passed : Arguments)
    Types.push_back(Passed->getType());
  SmallVector<unsigned, 8> Order;
  New.Type = Tables.signatureOf(*Site.getFunctionType(), Types,
                                Site.getAttributes(), Order);
  if (Site.use_empty())
    New.Type.Result = Signature::NoResult;
  // Inlining copies what is known of an object to the calls that it is given
  // to.
  if (Optimized || New.Form == Call::Direct)
    New.Type.ReceiverSize = 0;
  if (New.Form == Call::Direct) {
    New.Type.Shape = 0;
  } else if (Tables.Source) {
    SourceInfo::CallInfo Info = Tables.Source->describe(Site);
    New.Type.Source = Info.Type;
    New.Receiver = Info.Receiver;
  }

  New.FirstArgument = Out.Arguments.size();
  for (unsigned Index : Order) {
    Value *Passed = resolve(Arguments[Index]);
    auto *Number = dyn_cast<ConstantInt>(Passed);
    Out.Arguments.push_back(
        {isWide(*Passed->getType()) ? varOf(Passed) : VarId::None,
         Number && Number->getValue().isIntN(30)
             ? uint32_t(Number->getZExtValue())
             : 0});
  }
  // The thunk of a variadic method hands on its caller's arguments.
  if (Site.isMustTailCall() && Current->isVarArg())
    Out.Arguments.insert(Out.Arguments.begin() + New.FirstArgument +
                             New.Type.Integers++,
                         {varArgs()});
  if (New.Result == VarId::None)
    New.Result = resultOf(Site);
  New.Where = Emit.Where;
  if (Options.OnCall)
    Options.OnCall(Site, CurrentId, Out.Calls.size());
  Out.Calls.push_back(New);
}

/// The class that a type test on \p Table names, or null.
static const Metadata *testedType(const LoadInst &Table) {
  for (const User *Use : Table.users())
    if (const auto *Test = dyn_cast<IntrinsicInst>(Use))
      if (Test->getIntrinsicID() == Intrinsic::type_test ||
          Test->getIntrinsicID() == Intrinsic::public_type_test)
        return cast<MetadataAsValue>(Test->getArgOperand(1))->getMetadata();
  return nullptr;
}

static bool isTaggedAsVTable(const LoadInst &Table) {
  const MDNode *Tag = Table.getMetadata(LLVMContext::MD_tbaa);
  const auto *Type = Tag ? dyn_cast<MDNode>(Tag->getOperand(0)) : nullptr;
  return Type && any_of(Type->operands(), [](const MDOperand &Part) {
           return Part.equalsStr("vtable pointer");
         });
}

/// Recognises `(*object)[slot](object, ...)`.
bool FunctionExtractor::matchVirtualCall(CallBase &Site, Call &New) {
  APInt Slot(Tables.Layout.getIndexSizeInBits(0), 0);
  Value *Entry = nullptr;
  auto *Relative = dyn_cast<IntrinsicInst>(Site.getCalledOperand());
  if (auto *Load = dyn_cast<LoadInst>(Site.getCalledOperand())) {
    Entry = Load->getPointerOperand();
  } else if (Relative &&
             Relative->getIntrinsicID() == Intrinsic::load_relative &&
             isa<ConstantInt>(Relative->getArgOperand(1))) {
    Entry = Relative->getArgOperand(0);
    Slot = cast<ConstantInt>(Relative->getArgOperand(1))->getZExtValue();
  }
  if (auto *GEP = dyn_cast_or_null<GetElementPtrInst>(Entry))
    if (!GEP->getSourceElementType()->isStructTy() &&
        GEP->accumulateConstantOffset(Tables.Layout, Slot))
      Entry = GEP->getPointerOperand();
  auto *Table = dyn_cast_or_null<LoadInst>(Entry);
  unsigned This =
      Site.arg_size() > 1 && Site.paramHasAttr(0, Attribute::StructRet);
  if (!Table || !Slot.isIntN(30) || This >= Site.arg_size() ||
      Site.isByValArgument(This) ||
      resolve(Table->getPointerOperand()) != resolve(Site.getArgOperand(This)))
    return false;

  const Metadata *Declarer = testedType(*Table);
  if (Declarer && Tables.Source)
    New.Declarer = Tables.Source->classOf(*Declarer);
  New.Form = Declarer || isTaggedAsVTable(*Table) ? Call::Virtual : Call::Table;
  New.Pointer = varOf(Site.getArgOperand(This));
  New.Slot = int32_t(Slot.getSExtValue());
  New.ReceiverArgument = This;
  return true;
}

/// Any operand may become the result and, \p ThroughMemory, may be read from or
/// written to what any other points to.
void FunctionExtractor::mixOperands(CallBase &Site, bool ThroughMemory) {
  VarId Mixed = Out.addVar();
  for (Value *Operand : Site.args())
    Emit.move(Mixed, pathOf(Operand));
  Path Anywhere{.Base = Mixed, .Stride = 1, .Unbounded = true};
  if (ThroughMemory) {
    Emit.load(Mixed, Anywhere);
    Emit.store(Anywhere, Mixed);
  }
  Emit.move(resultOf(Site), Anywhere);
}

/// Whether the text has an instruction that calls, jumps through a pointer or
/// enters the kernel, on x86, Arm or RISC-V.
static bool mayLeave(StringRef Text) {
  SmallVector<StringRef> Words;
  std::string Lower = Text.lower();
  SplitString(Lower, Words, " \t\n\r;:,{|}");
  for (auto [Index, Word] : enumerate(Words)) {
    bool ToLabel = Index + 1 < Words.size() &&
                   (isDigit(Words[Index + 1][0]) || Words[Index + 1][0] == '.');
    if (Word.starts_with("call") || (Word.starts_with("jmp") && !ToLabel) ||
        is_contained(ArrayRef<StringRef>{"ret", "retq", "syscall", "bl", "blr",
                                         "blx", "br", "bx", "svc", "jal",
                                         "jalr", "jr", "tail", "ecall", ".byte",
                                         ".inst"},
                     Word))
      return true;
  }
  return false;
}

void FunctionExtractor::extractAssembly(CallBase &Site) {
  const auto &Assembly = *cast<InlineAsm>(Site.getCalledOperand());
  StringRef Text = StringRef(Assembly.getAsmString()).trim();
  bool NamesSymbols = !Tables.useNamesIn(Text).empty();
  if (NamesSymbols || mayLeave(Text))
    return addCall(Site, {.Form = Call::Assembly});
  // Empty assembly moves an input to an output only where they share a place.
  StringRef Constraints = Assembly.getConstraintString();
  bool ThroughMemory =
      Text.empty()
          ? Constraints.contains("=*") && Site.arg_size() > 2
          : Constraints.contains('*') || Constraints.contains("~{memory}");
  mixOperands(Site, ThroughMemory);
}
