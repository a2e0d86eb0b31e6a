//===- Values.cpp - What each IR value may point to -----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "FunctionExtractor.h"
#include "llvm/IR/GetElementPtrTypeIterator.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace pta;

/// How long a chain of expressions is folded.
static constexpr unsigned MaxFoldDepth = 64;

bool FunctionExtractor::isWide(Type &Ty) const {
  if (Ty.isPointerTy())
    return true;
  if (Ty.isIntegerTy())
    return Ty.getIntegerBitWidth() >= Word * 8;
  return Ty.isSized() &&
         Tables.Layout.getTypeStoreSize(&Ty).getKnownMinValue() >= Word;
}

Path FunctionExtractor::channel(StringRef Name) {
  return {Emit.address(Tables.synthetic(Name))};
}

VarId FunctionExtractor::varOf(Value *V) {
  V = resolve(V);
  Path Address = pathOf(V);
  if (Address == Path{Address.Base})
    return Address.Base;
  auto [Entry, New] = Vars.try_emplace(V);
  if (New)
    Entry->second = Emit.materialize(Address);
  return Entry->second;
}

Path FunctionExtractor::pathOf(Value *V, unsigned Depth) {
  V = resolve(V);
  if (isa<ConstantData>(V))
    return {};
  if (auto Known = Paths.find(V); Known != Paths.end())
    return Known->second;
  Path Result = derivePath(*V, Depth);
  return Paths.try_emplace(V, Result).first->second;
}

Path FunctionExtractor::derivePath(Value &V, unsigned Depth) {
  if (auto *Value = dyn_cast<Constant>(&V))
    return pathOfConstant(*Value);
  if (!isWide(*V.getType()) && !isPiece(&V))
    return {};
  if (Depth < MaxFoldDepth) {
    if (auto *GEP = dyn_cast<GetElementPtrInst>(&V))
      return pathOfElement(*GEP, Depth + 1);
    if (isa<CastInst, FreezeInst, ExtractValueInst, ExtractElementInst>(V) &&
        !isa<IntToPtrInst>(V)) {
      Value *Operand = cast<Instruction>(V).getOperand(0);
      // More than half a word, as in a bit-field, may be all of an address.
      bool Widens = isWide(*V.getType()) && !isWide(*Operand->getType()) &&
                    Operand->getType()->getScalarSizeInBits() <= Word * 4;
      return Widens ? Path() : pathOf(Operand, Depth + 1);
    }
    if (auto *Load = dyn_cast<LoadInst>(&V))
      if (isLocalVariable(Load->getPointerOperand()))
        return pathOf(Load->getPointerOperand(), Depth + 1);
  }
  VarId Result = Out.addVar();
  if (!isa<llvm::Argument, CallBase, AtomicRMWInst, AtomicCmpXchgInst>(V))
    Undefined.emplace_back(&V, Result);
  return {Result};
}

Path FunctionExtractor::pathOfConstant(Constant &Value) {
  VarId Result = VarId::None;
  Tables.forEachPointee(Value, 0, [&](Pointee Found) {
    if (Result == VarId::None)
      Result = Out.addVar();
    Emit.add({.Op = Constraint::Address,
              .Value = Result,
              .At = {.Offset = Found.Addend},
              .Symbol = Found.Target});
  });
  return {Result};
}

/// Whether \p Index is read from before the address point of a vtable.
static bool isBaseOffset(Value *Index) {
  auto *Load = dyn_cast<LoadInst>(Index);
  auto *Slot =
      Load ? dyn_cast<GetElementPtrInst>(Load->getPointerOperand()) : nullptr;
  return Slot && isa<LoadInst>(Slot->getPointerOperand()) &&
         match(Slot->getOperand(1), m_Negative());
}

/// Whether \p Index counts bytes in a record, as a pointer to a data member
/// does. The offset in a pointer to a member function does not.
bool FunctionExtractor::isOffsetInObject(Value *Object, Value *Index) const {
  auto *Reference = dyn_cast<llvm::Argument>(Object);
  Type *Declared =
      isa<GetElementPtrInst>(Object) ? nullptr : declaredTypeAt(Object);
  if (!(Reference && Reference->getDereferenceableBytes() >= Word) &&
      !(Declared && Declared->isStructTy()))
    return false;
  return !isa<ExtractValueInst>(Index);
}

/// Whether \p GEP adds the second half of a pointer to a member function.
static bool adjustsThis(GetElementPtrInst &GEP) {
  Value *Pair = nullptr;
  return match(GEP.getOperand(1), m_ExtractValue<1>(m_Value(Pair))) &&
         isa<LoadInst, Constant>(Pair) && any_of(GEP.users(), [](User *Use) {
           auto *Site = dyn_cast<CallBase>(Use);
           return Site && isa<PHINode>(Site->getCalledOperand());
         });
}

static bool mayKeepAsReference(const User *Use) {
  return isa<ReturnInst, StoreInst>(Use) ||
         (isa<CallBase>(Use) && !isa<IntrinsicInst>(Use));
}

Path FunctionExtractor::pathOfElement(GetElementPtrInst &GEP, unsigned Depth) {
  Value *Object = resolve(GEP.getPointerOperand());
  Path Result = pathOf(Object, Depth);
  if (GEP.getNumIndices() == 1 && GEP.getSourceElementType()->isIntegerTy(8)) {
    Value *Index = resolve(GEP.getOperand(1));
    if ((adjustsThis(GEP) || isBaseOffset(Index)) && Result.Base != VarId::None)
      return {Emit.define({.Op = Constraint::Cast,
                           .At = {.Base = varOf(Object), .Stride = 1}})};
    if (countsFrom(Object, Index)) {
      VarId Either = Out.addVar();
      Emit.move(Either, advance(Result, 0, 1));
      Emit.move(Either, pathOf(Index, Depth));
      if (isa<SExtInst, ZExtInst>(Index))
        Emit.load(Either, channel(ShortOffsets));
      return {Either};
    }
  }
  if (Result.Base == VarId::None)
    return {};

  bool First = true;
  for (auto Step = gep_type_begin(GEP), End = gep_type_end(GEP); Step != End;
       ++Step, First = false) {
    Value *Index = resolve(Step.getOperand());
    if (StructType *Struct = Step.getStructTypeOrNull()) {
      unsigned Field = cast<Constant>(Index)->getUniqueInteger().getZExtValue();
      Result =
          selectMember(Result, *Struct, Field, std::exchange(Object, nullptr));
      continue;
    }
    uint64_t Size = std::max(1U, Tables.sizeOf(*Step.getIndexedType()));
    auto *Count = dyn_cast<ConstantInt>(Index);
    if (Count && Count->isZero())
      continue;
    // A pointer that steps over elements usually does so in a loop.
    bool Exact =
        Count && Count->getValue().isSignedIntN(30) && (!First || Size == 1);
    Result = Exact ? advance(Result, Count->getSExtValue() * int64_t(Size))
                   : advance(Result, 0, Size);
    Result.Unbounded |= Size == 1 && match(Index, m_Neg(m_Value()));
    if (Object && Size == 1 && !Count && First &&
        isOffsetInObject(Object, Index) &&
        any_of(GEP.users(), mayKeepAsReference))
      Result.Use = Path::Punned;
  }
  if (Result.Offset || Result.Stride)
    Result.Unbounded |=
        Optimized || (!GEP.isInBounds() && Result.Member == MemberId::None);
  return Result;
}

void FunctionExtractor::defineArithmetic(Instruction &Operation, VarId Result) {
  if (isAddressDifference(&Operation)) {
    if (isRelativePointer(Operation))
      Emit.move(Result, pathOf(Operation.getOperand(0)));
    return;
  }
  if (joinsPieces(Operation))
    Emit.load(Result, channel(SplitWords));
  // Elsewhere the offset is lost once, when the integer becomes a pointer.
  for (Value *Operand : Operation.operands())
    Emit.move(Result, advance(pathOf(Operand), 0,
                              isa<PtrToIntOperator>(resolve(Operand))));
}

void FunctionExtractor::defineValue(Value &V, VarId Result) {
  auto &Source = cast<Instruction>(V);
  Emit.Where = Tables.positionOf(Source.getDebugLoc());
  if (isLocalVariable(&V)) {
    for (User *Use : V.users())
      if (auto *Store = dyn_cast<StoreInst>(Use)) {
        Emit.Where = Tables.positionOf(Store->getDebugLoc());
        Emit.move(Result, pathOf(Store->getValueOperand()));
      }
  } else if (auto *Variable = dyn_cast<AllocaInst>(&V)) {
    Type &Held = *Variable->getAllocatedType();
    if (!Emit.Where.Line && !V.use_empty())
      Emit.Where =
          Tables.positionOf(cast<Instruction>(V.user_back())->getDebugLoc());
    Emit.add({.Op = Constraint::Stack,
              .Value = Result,
              .Record = Tables.elementRecordOf(Held),
              .Size = Variable->isArrayAllocation() ? 0 : Tables.sizeOf(Held)});
  } else if (auto *Load = dyn_cast<LoadInst>(&V)) {
    Path At =
        accessPath(Load->getPointerOperand(), *V.getType(), Load->isAtomic());
    uint32_t Bytes = Tables.sizeOf(*V.getType());
    if (isLocalVariable(Load->getPointerOperand()))
      Emit.move(Result, At);
    else
      Emit.load(Result, advance(At, 0, !Bytes), std::max(1U, Bytes));
  } else if (auto *GEP = dyn_cast<GetElementPtrInst>(&V)) {
    Emit.move(Result, pathOfElement(*GEP, 0));
  } else if (auto *Cast = dyn_cast<IntToPtrInst>(&V)) {
    Path From = advance(pathOf(Cast->getOperand(0)), 0, 1);
    From.Unbounded = true;
    Emit.move(Result, From);
    gatherPieces(*Cast, Result);
  } else if (auto *Next = dyn_cast<VAArgInst>(&V)) {
    VarId Area = Out.addVar();
    Emit.load(Area,
              withIntent(advance(pathOf(Next->getPointerOperand()), 0, Word),
                         Path::Punned));
    Emit.load(Result, {.Base = Area, .Stride = 1});
  } else if (isa<LandingPadInst>(V)) {
    Emit.add({.Op = Constraint::Unknown, .Value = Result});
  } else if (isa<BinaryOperator>(V)) {
    defineArithmetic(Source, Result);
  } else if (!isa<CmpInst>(V)) {
    for (Value *Operand : drop_begin(Source.operands(), isa<SelectInst>(V)))
      Emit.move(Result, pathOf(Operand));
  }
}
