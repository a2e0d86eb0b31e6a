//===- Accesses.cpp - What accesses show about types ----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The solver lets data pass between a declared field and plain bytes only
/// where there is evidence of a pun. This file finds the evidence.
//===----------------------------------------------------------------------===//

#include "FunctionExtractor.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace pta;

/// The type of the variable or member that \p Address names, or null.
Type *FunctionExtractor::declaredTypeAt(Value *Address) const {
  Address = resolve(Address);
  if (auto *Variable = dyn_cast<AllocaInst>(Address))
    return Variable->isArrayAllocation() ? nullptr
                                         : Variable->getAllocatedType();
  if (auto *Global = dyn_cast<GlobalVariable>(Address))
    return Global->getValueType();
  if (Optimized)
    return nullptr;
  if (auto *Parameter = dyn_cast<llvm::Argument>(Address))
    return Parameter->getPointeeInMemoryValueType();
  auto *GEP = dyn_cast<GetElementPtrInst>(Address);
  return GEP && GEP->getSourceElementType()->isStructTy()
             ? GEP->getResultElementType()
             : nullptr;
}

bool FunctionExtractor::isTooNarrowForPointers(Value *Address) const {
  Type *Held = declaredTypeAt(Address);
  return Held && !Held->isArrayTy() && Tables.sizeOf(*Held) && !isWide(*Held);
}

/// Whether \p Address counts bytes forwards from another pointer.
static bool isAtByteOffset(const Value *Address) {
  const auto *GEP = dyn_cast<GetElementPtrInst>(Address);
  return GEP && GEP->getSourceElementType()->isIntegerTy(8) &&
         !match(GEP->getOperand(1), m_Negative());
}

Path FunctionExtractor::accessPath(Value *Address, Type &Accessed,
                                   bool Atomic) {
  Path At = pathOf(Address);
  if (!isWide(Accessed))
    return withIntent(At, Path::Copied);
  Address = resolve(Address);
  Type *Declared = declaredTypeAt(Address);
  bool Punned = Optimized || Atomic || Tables.sizeOf(Accessed) > Word ||
                (Declared && Declared->isStructTy()) ||
                isa<IntToPtrInst>(Address);
  if (auto *GEP = dyn_cast<GetElementPtrInst>(Address)) {
    auto *Struct = dyn_cast<StructType>(GEP->getSourceElementType());
    Punned |= Struct ? Tables.recordOf(*Struct) == RecordId::None
                     : Accessed.isPointerTy() && isAtByteOffset(GEP);
  }
  return Punned ? withIntent(At, Path::Punned) : At;
}

/// C code may hand even its own variable to a function that reads it as words.
static bool mayBeC(const Function &Code) {
  return !Code.getName().starts_with("_Z") &&
         !(Code.hasPersonalityFn() &&
           Code.getPersonalityFn()->getName().starts_with("__gxx"));
}

/// The standard library, and a method that uses its own object, take records
/// for what they are.
bool FunctionExtractor::mayPun(const Value *Object) const {
  StringRef Name = Current->getName();
  if (!Name.consume_front("_Z"))
    return !Name.starts_with("__cxx_global");
  Name.consume_front("Z");
  Name.consume_front("N");
  Name.consume_front("K");
  if (Name.starts_with("S") || Name.starts_with("9__gnu_cxx"))
    return false;
  // A reference is as trustworthy as `this`.
  const auto *Reference = dyn_cast_or_null<llvm::Argument>(Object);
  return !Reference || !Reference->getDereferenceableBytes();
}

void FunctionExtractor::noteUse(RecordId Id, bool MayPun, Value *Object) {
  if (Tables.Source)
    return;
  if (MayPun && !Current->getName().starts_with("_Z"))
    Tables.Facts.Records[Id].Punnable = true;
  else if (MayPun)
    Tables.UsedLoosely.insert(raw(Id));
  else if (isa<llvm::Argument>(Object) &&
           Current->getName().starts_with("_ZN") &&
           cast<llvm::Argument>(Object)->getArgNo() == 0)
    Tables.HasMethods.insert(raw(Id));
}

/// \p Object is the value that \p Base stands for, if there is one.
Path FunctionExtractor::selectMember(Path Base, StructType &Ty, unsigned Index,
                                     Value *Object) {
  RecordId Id = Optimized ? RecordId::None : Tables.recordOf(Ty);
  if (Id == RecordId::None)
    return advance(Base,
                   Tables.Layout.getStructLayout(&Ty)->getElementOffset(Index));
  const Record &Selected = Tables.Facts.Records[Id];
  bool MayPun = !Tables.Source && Object && mayPun(Object);
  bool Loose = MayPun && declaredTypeAt(Object) != &Ty;
  if (Object)
    noteUse(Id, Loose || (MayPun && mayBeC(*Current)), Object);
  auto Field = MemberId(raw(Selected.FirstMember) + Index);
  Tables.Facts.Members[Field].Named = true;
  bool Shared = Object && Base == pathOf(Object);
  return {.Base = Shared ? varOf(Object) : Emit.materialize(Base),
          .Member = Field,
          .Loose = Loose};
}

/// Copies field by field. If \p Loose, either side may have another type, so
/// the same words are also read and written as plain bytes.
void FunctionExtractor::copyRecord(StructType &Ty, const Path &To,
                                   const Path &From, bool Loose) {
  // A union has other members than the one that its type shows, and the members
  // of a packed base class go by those of the complete class.
  bool MayBeUnion =
      Tables.Source
          ? Ty.hasName() && Ty.getName().starts_with("union.")
          : Ty.getNumElements() == 1 && !Ty.getElementType(0)->isPointerTy();
  MayBeUnion |= !Tables.Source && Ty.getNumElements() == 2 &&
                Ty.getElementType(1)->isArrayTy();
  // A record of small numbers may serve only to move so many bytes.
  bool MayBeBytes = Loose && none_of(Ty.elements(), [&](Type *Element) {
                      return isWide(*Element);
                    });
  if (MayBeUnion || MayBeBytes || Ty.isPacked() ||
      Tables.recordOf(Ty) == RecordId::None)
    return Emit.copy(To, From, Tables.sizeOf(Ty));

  if (mayBeC(*Current) && mayPun(nullptr))
    noteUse(Tables.recordOf(Ty), true, nullptr);
  Path Target{Emit.materialize(To)}, Source{Emit.materialize(From)};
  for (auto [Index, Element] : enumerate(Ty.elements())) {
    if (!isWide(*Element))
      continue;
    uint64_t Offset =
        Tables.Layout.getStructLayout(&Ty)->getElementOffset(Index);
    uint32_t Size = Tables.sizeOf(*Element);
    auto Select = [&, Index = Index](const Path &Base) {
      Path Selected = selectMember(Base, Ty, Index, nullptr);
      Selected.Loose = Loose && !Tables.Source;
      return Selected;
    };
    if (auto *Inner = dyn_cast<StructType>(Element)) {
      copyRecord(*Inner, advance(Target, Offset), advance(Source, Offset),
                 Loose);
      // Without the source, a small record is kept by its offset in whatever
      // holds it: the object if it is a base, or else the member.
      if (!Tables.Source && Size <= 3 * Word)
        copyRecord(*Inner, Select(Target), Select(Source), Loose);
    } else if (Element->isArrayTy()) {
      Emit.copy(Select(Target), Select(Source), Size,
                Tables.sizeOf(*Element->getArrayElementType()));
    } else {
      VarId Held = Out.addVar();
      Emit.load(Held, Select(Source), Size);
      Emit.store(Select(Target), Held, Size);
      if (Loose) {
        Emit.load(Held, advance(Source, Offset), Size);
        Emit.store(advance(Target, Offset), Held, Size);
      }
    }
  }
}

void FunctionExtractor::copyMemory(Value *To, Value *From, Value *Length) {
  Length = resolve(Length);
  uint64_t Size = 0;
  bool IsFixed = match(Length, m_ConstantInt(Size));
  // A copy may start at a narrow member, and run on over those that follow.
  bool RunsOn = false;
  for (Value *Side : {To, From}) {
    if (!isTooNarrowForPointers(Side))
      continue;
    if (!isa<GetElementPtrInst>(resolve(Side)) || (IsFixed && Size < Word))
      return;
    RunsOn = true;
  }
  Path Source = pathOf(From);
  if (Source.Base == VarId::None)
    return;
  Path Destination = pathOf(To);
  if (!IsFixed) {
    if (match(Length, m_Shl(m_Value(), m_ConstantInt(Size))))
      Size = Size < 30 ? 1U << Size : 0;
    else if (!match(Length, m_c_Mul(m_Value(), m_ConstantInt(Size))))
      Size = 0;
    return Emit.copy(Destination, Source, 0, Size);
  }
  if (!Size || Destination.Base == VarId::None)
    return;

  Type *Written = declaredTypeAt(To), *Read = declaredTypeAt(From);
  Type *Known = Written ? Written : Read;
  if (Size > uint64_t(BodyBuilder::MaxWordsKeptApart) * Word)
    return Emit.copy(Destination, Source, 0,
                     Known && Known->isArrayTy()
                         ? Tables.sizeOf(*Known->getArrayElementType())
                         : 0);
  // A union, or bytes, show no type of their own.
  auto Differ = [&](Type *Side) {
    return Side && (!Side->isStructTy() || Side->getStructNumElements() > 1);
  };
  // This is how a portable program loads or stores a pointer by its offset.
  auto MovesPointer = [&](Type *Side, Value *Other) {
    return Side && Side->isPointerTy() && Size == Word &&
           isAtByteOffset(resolve(Other));
  };
  if (Optimized || RunsOn || MovesPointer(Written, From) ||
      MovesPointer(Read, To) ||
      (Differ(Written) && Differ(Read) && Written != Read)) {
    for (uint32_t Offset = 0; Offset < Size; Offset += Word) {
      VarId Held = Out.addVar();
      Emit.load(Held, withIntent(advance(Source, Offset), Path::Punned));
      Emit.store(withIntent(advance(Destination, Offset), Path::Punned), Held);
    }
    return;
  }
  auto *Struct = dyn_cast_or_null<StructType>(Known);
  RecordId Id = Struct ? Tables.recordOf(*Struct) : RecordId::None;
  if (Id == RecordId::None ||
      alignTo(Size, Word) != alignTo(Tables.sizeOf(*Struct), Word))
    return Emit.copy(Destination, Source, Size);
  bool Loose =
      Written != Read && (Tables.Source ? Tables.Facts.Records[Id].Punnable
                                        : mayPun(resolve(Written ? From : To)));
  if (Loose)
    noteUse(Id, Loose, nullptr);
  copyRecord(*Struct, Destination, Source, Loose);
}
