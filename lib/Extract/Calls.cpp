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
  if (Named && Named->isDeclaration() &&
      (Named->getName() == "dlsym" || Named->getName() == "dlvsym"))
    noteLookup(Site);
  if (Site.getFunctionType()->isVarArg())
    noteFormat(Site, Named && Named->getName().contains("scanf"));
}

std::optional<StringRef> FunctionExtractor::constantText(Value *V) const {
  auto *Global = dyn_cast<GlobalVariable>(resolve(V));
  if (!Global || !Global->isConstant() || !Global->hasDefinitiveInitializer())
    return std::nullopt;
  auto *Text = dyn_cast<ConstantDataArray>(Global->getInitializer());
  return Text && Text->isCString() ? std::optional(Text->getAsCString())
                                   : std::nullopt;
}

/// Whether a format of `printf` or `scanf` has a conversion `%p`.
static bool convertsPointer(StringRef Format) {
  while (!(Format = Format.split('%').second.ltrim("0123456789$*#-+ .'"))
              .empty()) {
    if (Format.front() == 'p')
      return true;
    Format = Format.drop_front();
  }
  return false;
}

/// What `%p` scans is anything that `%p` prints. Any
/// variadic function may print, because it may wrap `vsnprintf`.
void FunctionExtractor::noteFormat(CallBase &Site, bool Scans) {
  unsigned Fixed = Site.getFunctionType()->getNumParams();
  std::optional<StringRef> Format =
      Fixed ? constantText(Site.getArgOperand(Fixed - 1)) : std::nullopt;
  if (!Format || !convertsPointer(*Format))
    return;
  Path Printed = channel("pta.printed");
  VarId Scanned = Scans ? Out.addVar() : VarId::None;
  Emit.load(Scanned, Printed);
  for (Value *Passed : drop_begin(Site.args(), Fixed)) {
    if (Scans)
      Emit.store(withIntent(pathOf(Passed), Path::Punned), Scanned);
    else if (Passed->getType()->isPointerTy())
      Emit.store(Printed, varOf(Passed));
  }
}

/// A lookup by a constant name can find only the symbol of that name.
void FunctionExtractor::noteLookup(CallBase &Site) {
  std::optional<StringRef> Name =
      Site.arg_size() < 2 ? std::nullopt : constantText(Site.getArgOperand(1));
  if (!Name)
    return;
  Emit.escape(Emit.address(Tables.useName(*Name)));
  Out.Calls.back().LooksUpKnownName = true;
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
    Out.Arguments.push_back({crossesCalls(Passed) ? varOf(Passed) : VarId::None,
                             Number && Number->getValue().isIntN(30)
                                 ? uint32_t(Number->getZExtValue())
                                 : 0});
  }
  if (New.Form == Call::Indirect)
    markSelf(Site, New, Order);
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

Value *FunctionExtractor::objectOf(Value *Address) const {
  Address = resolve(Address);
  auto *GEP = dyn_cast<GetElementPtrInst>(Address);
  for (unsigned Depth = 0; GEP && Depth != 8; ++Depth) {
    Address = resolve(GEP->getPointerOperand());
    GEP = dyn_cast<GetElementPtrInst>(Address);
  }
  return Address;
}

/// The object that \p V is loaded from, or null.
Value *FunctionExtractor::holderOf(Value *V) const {
  auto *Load = dyn_cast<LoadInst>(resolve(V));
  return Load && !isLocalVariable(Load->getPointerOperand())
             ? objectOf(Load->getPointerOperand())
             : nullptr;
}

/// Recognises `p->function(p)`, `p->function(&p->state)` and
/// `p->function(p->data)`.
void FunctionExtractor::markSelf(CallBase &Site, Call &New,
                                 ArrayRef<unsigned> Order) {
  Value *Holder = holderOf(Site.getCalledOperand());
  if (!Holder || isa<Constant>(Holder))
    return;
  for (auto [Passed, Index] :
       zip(drop_begin(Out.Arguments, New.FirstArgument), Order)) {
    Value *Operand = Site.getArgOperand(Index);
    Passed.FromSelf =
        Operand->getType()->isPointerTy() &&
        (objectOf(Operand) == Holder || holderOf(Operand) == Holder);
    if (Passed.FromSelf)
      New.Self = pathOf(Holder).Base;
  }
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

/// If \p Callee is read from a table that the call's receiver points to, gives
/// the load of the table's address. Sets \p Slot if it is a constant.
LoadInst *FunctionExtractor::matchTable(Value *Callee, Value *Receiver,
                                        std::optional<int32_t> &Slot) const {
  APInt Offset(Tables.Layout.getIndexSizeInBits(0), 0);
  bool IsConstant = true;
  Value *Entry = nullptr;
  auto *Relative = dyn_cast<IntrinsicInst>(Callee);
  if (auto *Load = dyn_cast<LoadInst>(Callee)) {
    Entry = Load->getPointerOperand();
  } else if (Relative &&
             Relative->getIntrinsicID() == Intrinsic::load_relative) {
    Entry = Relative->getArgOperand(0);
    auto *Fixed = dyn_cast<ConstantInt>(Relative->getArgOperand(1));
    IsConstant = Fixed;
    Offset = Fixed ? Fixed->getZExtValue() : 0;
  }
  if (auto *GEP = dyn_cast_or_null<GetElementPtrInst>(Entry))
    if (!GEP->getSourceElementType()->isStructTy()) {
      IsConstant &= GEP->accumulateConstantOffset(Tables.Layout, Offset);
      Entry = GEP->getPointerOperand();
    }
  auto *Table = dyn_cast_or_null<LoadInst>(Entry);
  if (!Table || resolve(Table->getPointerOperand()) != resolve(Receiver))
    return nullptr;
  if (IsConstant && Offset.isIntN(30))
    Slot = int32_t(Offset.getSExtValue());
  return Table;
}

/// Recognises `(*object)[slot](object, ...)`, and the choice between that and a
/// plain function that a pointer to a member makes.
bool FunctionExtractor::matchVirtualCall(CallBase &Site, Call &New) {
  unsigned This =
      Site.arg_size() > 1 && Site.paramHasAttr(0, Attribute::StructRet);
  if (This >= Site.arg_size() || Site.isByValArgument(This))
    return false;
  Value *Receiver = Site.getArgOperand(This);
  std::optional<int32_t> Slot;
  auto *Choice = dyn_cast<PHINode>(Site.getCalledOperand());
  if (Choice && Choice->getNumIncomingValues() == 2) {
    unsigned Plain = isa<IntToPtrInst>(Choice->getIncomingValue(1));
    if (!isa<IntToPtrInst>(Choice->getIncomingValue(Plain)) ||
        !matchTable(Choice->getIncomingValue(!Plain), Receiver, Slot) || Slot)
      return false;
    New.Form = Call::Member;
    New.NonVirtual = varOf(Choice->getIncomingValue(Plain));
  } else {
    LoadInst *Table = matchTable(Site.getCalledOperand(), Receiver, Slot);
    if (!Slot)
      return false;
    const Metadata *Declarer = testedType(*Table);
    if (Declarer && Tables.Source)
      New.Declarer = Tables.Source->classOf(*Declarer);
    New.Form =
        Declarer || isTaggedAsVTable(*Table) ? Call::Virtual : Call::Table;
    New.Slot = *Slot;
  }
  New.Pointer = varOf(Receiver);
  New.ReceiverArgument = This;
  return true;
}

/// Any operand may become the result and, \p ThroughMemory, may be read from or
/// written to what any other points to.
void FunctionExtractor::mixOperands(CallBase &Site, bool ThroughMemory) {
  VarId Mixed = Out.addVar();
  for (Value *Operand : Site.args())
    Emit.move(Mixed, pathOf(Operand));
  Path Anywhere{
      .Base = Mixed, .Stride = 1, .Unbounded = true, .Use = Path::Punned};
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
  bool NamesSymbols = Tables.useNamesIn(Text);
  if (NamesSymbols || mayLeave(Text))
    return addCall(Site, {.Form = Call::Assembly});
  // Empty assembly moves an input to an output only where they share a place.
  StringRef Constraints = Assembly.getConstraintString();
  bool ThroughMemory = Text.empty()
                           ? Constraints.contains("=*") && Site.arg_size() > 2
                           : Constraints.contains('*') ||
                                 Constraints.contains("~{memory}") ||
                                 Text.find_first_of("([") != StringRef::npos;
  mixOperands(Site, ThroughMemory);
}
