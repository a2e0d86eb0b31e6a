//===- Pieces.cpp - Addresses that are cut up, or kept as a distance ------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Following every narrow value would mix all text and all numbers. So a piece
/// is followed only from memory to memory, and through a call only as a byte.
/// Otherwise the code that cuts and the code that joins meet in a channel,
/// which is a variable that all units share:
///
/// - CutAddresses leads from an address that is truncated to a pointer that is
///   made of narrow parts.
/// - SplitWords leads from a word whose upper part is taken to a word that is
///   made of narrow parts.
/// - ShortOffsets leads from a relative pointer that is truncated to a narrow
///   offset that is added to the place that holds it.
//===----------------------------------------------------------------------===//

#include "FunctionExtractor.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace pta;

/// How far expressions are searched.
static constexpr unsigned MaxSearchDepth = 6;

/// What \p V masks, if the mask keeps the lowest byte. Otherwise \p V.
static Value *withoutByteMask(Value *V) {
  Value *Masked = nullptr;
  const APInt *Mask = nullptr;
  return match(V, m_And(m_Value(Masked), m_APInt(Mask))) &&
                 Mask->countr_one() >= 8
             ? Masked
             : V;
}

bool FunctionExtractor::comesFromAddress(Value *V, unsigned Depth) const {
  V = resolve(V);
  if (isa<PtrToIntOperator>(V))
    return true;
  auto *Operation = dyn_cast<Instruction>(V);
  if (!Operation || Depth == MaxSearchDepth ||
      !isa<CastInst, BinaryOperator>(Operation) ||
      Operation->getOpcode() == Instruction::Sub)
    return false;
  return any_of(Operation->operands(), [&](Value *Operand) {
    return comesFromAddress(Operand, Depth + 1);
  });
}

/// Whether \p Shift may move one half of a word to the other.
bool FunctionExtractor::crossesHalves(User &Shift) const {
  const APInt *Bits = nullptr;
  return isWide(*Shift.getType()) &&
         (!match(Shift.getOperand(1), m_APInt(Bits)) || *Bits == Word * 4);
}

/// The word whose upper part \p Truncation takes, or null.
Value *FunctionExtractor::wordSplitBy(User &Truncation) const {
  Value *Shift = resolve(withoutByteMask(resolve(Truncation.getOperand(0))));
  Value *Whole = nullptr;
  return match(Shift, m_Shr(m_Value(Whole), m_Value())) &&
                 crossesHalves(*cast<User>(Shift))
             ? Whole
             : nullptr;
}

bool FunctionExtractor::isPiece(Value *V, unsigned Depth) const {
  if (isa<llvm::Argument, CallBase>(resolve(V)))
    return resolve(V)->getType()->isIntegerTy(8);
  auto *Source = dyn_cast<Instruction>(resolve(V));
  if (!Source || Source->getType()->isIntegerTy(1) || Depth == MaxSearchDepth)
    return false;
  auto IsPiece = [&](Value *Operand) { return isPiece(Operand, Depth + 1); };
  if (auto *Load = dyn_cast<LoadInst>(Source)) {
    Value *Address = Load->getPointerOperand();
    if (!isLocalVariable(Address))
      return !isTooNarrowForPointers(Address);
    return any_of(Address->users(), [&](User *Use) {
      return isa<StoreInst>(Use) && IsPiece(Use->getOperand(0));
    });
  }
  if (isa<TruncInst>(Source) &&
      (comesFromAddress(Source) || wordSplitBy(*Source)))
    return true;
  if (isa<CastInst, PHINode, SelectInst, ExtractElementInst, ShuffleVectorInst>(
          Source) ||
      Source->getOpcode() == Instruction::Xor ||
      withoutByteMask(Source) != Source)
    return any_of(Source->operands(), IsPiece);
  return false;
}

/// Whether an argument or a result is followed into another function.
bool FunctionExtractor::crossesCalls(Value *V) const {
  return isWide(*V->getType()) || (V->getType()->isIntegerTy(8) && isPiece(V));
}

/// Whether a piece goes between a fixed and a varying place of one block, which
/// is not how a pointer is copied.
bool FunctionExtractor::isOutOfStep(Value *Address, Value *Stored) {
  auto *Load = dyn_cast<LoadInst>(Stored);
  if (!Load || isLocalVariable(Load->getPointerOperand()))
    return false;
  Path To = pathOf(Address), From = pathOf(Load->getPointerOperand());
  return To.Base == From.Base && !To.Stride != !From.Stride;
}

void FunctionExtractor::notePieces(Instruction &Statement) {
  if (isa<TruncInst, PtrToIntInst>(Statement) &&
      !isWide(*Statement.getType())) {
    Emit.Where = Tables.positionOf(Statement.getDebugLoc());
    noteTruncation(cast<Operator>(Statement));
  } else if (isa<LoadInst, StoreInst>(Statement)) {
    noteAccessToPart(Statement);
  }
  for (Value *Operand : Statement.operands())
    if (isa<ConstantExpr>(Operand) && !isWide(*Operand->getType())) {
      Emit.Where = Tables.positionOf(Statement.getDebugLoc());
      noteTruncation(*cast<Operator>(Operand));
    }
}

void FunctionExtractor::noteTruncation(Operator &Piece) {
  if (Piece.getType()->getScalarSizeInBits() < 8)
    return;
  auto Send = [&](StringRef Channel, Value *Whole) {
    if (VarId Sent = varOf(Whole); Sent != VarId::None)
      Emit.store(channel(Channel), Sent);
  };
  Value *Whole = resolve(withoutByteMask(resolve(Piece.getOperand(0))));
  if (isa<Constant>(Piece)) {
    // The optimiser may have moved the truncation into the operands.
    bool IsOffset = isAddressDifference(&Piece) || isAddressDifference(Whole);
    return Send(IsOffset ? ShortOffsets : CutAddresses, &Piece);
  }
  if (isAddressDifference(Whole)) {
    if (isRelativePointer(*cast<User>(Whole)))
      Send(ShortOffsets, Whole);
    return;
  }
  if (comesFromAddress(&Piece))
    Send(CutAddresses, Whole);
  if (Value *Split = wordSplitBy(Piece))
    Send(SplitWords, Split);
}

/// A variable of one word may be split and joined in place, as through a union
/// with an array.
void FunctionExtractor::noteAccessToPart(Instruction &Access) {
  auto *Part = dyn_cast<GEPOperator>(getLoadStorePointerOperand(&Access));
  if (!Part || Part->hasAllZeroIndices() || isWide(*getLoadStoreType(&Access)))
    return;
  Value *Variable = objectOf(Part->getPointerOperand());
  Type *Held = declaredTypeAt(Variable);
  if (!Held)
    return;
  if (Held->isStructTy() && Held->getStructNumElements() == 1)
    Held = Held->getStructElementType(0);
  if (!Held->isIntOrPtrTy() || !isWide(*Held))
    return;
  Emit.Where = Tables.positionOf(Access.getDebugLoc());
  Path From = withIntent(pathOf(Variable), Path::Punned),
       To = channel(SplitWords);
  if (isa<StoreInst>(Access))
    std::swap(From, To);
  VarId Whole = Out.addVar();
  Emit.load(Whole, From);
  Emit.store(To, Whole);
}

/// Whether \p Operation shifts a narrow value into the upper half of a word.
bool FunctionExtractor::joinsPieces(Instruction &Operation) const {
  if (Operation.getOpcode() != Instruction::Shl ||
      !isWide(*Operation.getType()))
    return false;
  if (isa<ZExtInst, SExtInst>(resolve(Operation.getOperand(0))))
    return crossesHalves(Operation);
  // `word << 8 | byte`, in a loop or written out.
  return any_of(Operation.users(), [&](User *Use) {
    return match(Use,
                 m_c_Or(m_Shl(m_Value(), m_SpecificInt(8)), m_ZExt(m_Value())));
  });
}

/// Follows the narrow values that \p Cast puts together into an address.
void FunctionExtractor::gatherPieces(IntToPtrInst &Cast, VarId Result) {
  bool Composed = any_of(Cast.uses(), [](const Use &Operand) {
    const auto *Site = dyn_cast<CallBase>(Operand.getUser());
    return Site && Site->isCallee(&Operand);
  });
  // Numbers that pose as pointers are mostly signed, and compressed pointers
  // never are.
  bool Compressed = false;
  SmallSetVector<Value *, 16> Parts;
  SmallVector<Value *> Pieces;
  Parts.insert(resolve(Cast.getOperand(0)));
  for (size_t Next = 0; Next != Parts.size(); ++Next) {
    Value *Part = Parts[Next];
    auto *Load = dyn_cast<LoadInst>(Part);
    if (Load && isLocalVariable(Load->getPointerOperand())) {
      for (User *Use : Load->getPointerOperand()->users())
        if (isa<StoreInst>(Use))
          Parts.insert(resolve(Use->getOperand(0)));
    } else if (!isWide(*Part->getType()) && !isa<Constant>(Part)) {
      Pieces.push_back(Part);
      Compressed |= Part->getType()->getScalarSizeInBits() >= Word * 4;
    } else if (isa<ZExtInst, BinaryOperator, PHINode>(Part)) {
      Composed |= match(Part, m_Shl(m_Value(), m_Value()));
      for (Value *Operand : cast<Instruction>(Part)->operands())
        Parts.insert(resolve(Operand));
    }
  }
  if (Compressed || (Composed && !Pieces.empty()))
    Emit.load(Result, channel(CutAddresses));
  if (Composed)
    for (Value *Piece : Pieces)
      Emit.move(Result, pathOf(Piece));
}

bool FunctionExtractor::isAddressDifference(Value *V) const {
  return Operator::getOpcode(V) == Instruction::Sub &&
         all_of(cast<User>(V)->operands(), [&](Value *Operand) {
           return isa<PtrToIntOperator>(resolve(Operand));
         });
}

Value *FunctionExtractor::withoutOffsets(Value *Address) const {
  return resolve(resolve(Address)->stripInBoundsConstantOffsets());
}

/// The difference of two addresses is a length, unless it involves a function,
/// counts from a global, from `this` or from where it is kept, is at once added
/// to something, or is all that a function makes of two parameters.
bool FunctionExtractor::isRelativePointer(User &Difference) const {
  auto AddressIn = [&](unsigned Index) {
    return withoutOffsets(
        cast<User>(resolve(Difference.getOperand(Index)))->getOperand(0));
  };
  Value *Target = AddressIn(0), *Origin = AddressIn(1);
  auto *Parameter = dyn_cast<llvm::Argument>(Origin);
  if (isa<Function>(Origin) || isa<Function>(Target) ||
      (Parameter && Parameter->getDereferenceableBytes()))
    return true;
  auto Shows = [&](User *Use) {
    if (auto *Store = dyn_cast<StoreInst>(Use))
      return withoutOffsets(Store->getPointerOperand()) == Origin;
    if (isa<ReturnInst>(Use))
      return Parameter && isa<llvm::Argument>(Target) && mayPun(nullptr);
    return isa<IntToPtrInst>(Use) ||
           match(Use, m_c_Add(m_PtrToInt(m_Value()), m_Value()));
  };
  return isa<Constant>(Origin) || any_of(Difference.users(), [&](User *Use) {
           return isa<TruncInst>(Use) ? any_of(Use->users(), Shows)
                                      : Shows(Use);
         });
}

/// Whether the byte offset \p Index is itself a pointer, because it counts from
/// null, from a function or from the place that holds it.
bool FunctionExtractor::countsFrom(Value *Origin, Value *Index) const {
  if (isa<ConstantPointerNull, Function>(Origin))
    return true;
  if (isa<SExtInst, ZExtInst>(Index))
    Index = resolve(cast<User>(Index)->getOperand(0));
  auto *Held = dyn_cast<LoadInst>(Index);
  return Held &&
         withoutOffsets(Held->getPointerOperand()) == withoutOffsets(Origin);
}
