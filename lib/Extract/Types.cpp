//===- Types.cpp - Records and signatures of IR types ---------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Linking IR merges struct types of equal structure and renames others, so
/// without the source a record is known by its structure alone.
//===----------------------------------------------------------------------===//

#include "UnitBuilder.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace pta;

uint32_t UnitBuilder::sizeOf(Type &Ty) const {
  if (!Ty.isSized())
    return 0;
  TypeSize Size = Layout.getTypeAllocSize(&Ty);
  return Size.isScalable() || !isUInt<30>(Size.getFixedValue())
             ? 0
             : Size.getFixedValue();
}

uint64_t UnitBuilder::hashOf(Type &Ty) {
  if (uint64_t Known = TypeHashes.lookup(&Ty))
    return Known;
  // Type ids differ between versions of LLVM, and facts outlive them.
  SmallVector<support::ulittle64_t, 16> Parts(2);
  Parts[0] = Ty.isPointerTy()    ? 1
             : Ty.isIntegerTy()  ? 2
             : Ty.isStructTy()   ? 3
             : Ty.isArrayTy()    ? 4
             : Ty.isFunctionTy() ? 5 + Ty.isFunctionVarArg()
                                 : 7;
  Parts[1] = sizeOf(Ty);
  for (Type *Inner : Ty.subtypes())
    Parts.emplace_back() = hashOf(*Inner);
  return TypeHashes[&Ty] = xxh3_64bits(
             ArrayRef(reinterpret_cast<const uint8_t *>(Parts.data()),
                      Parts.size_in_bytes()));
}

static Type &innermostElement(Type &Ty) {
  Type *Element = &Ty;
  while (Element->isArrayTy())
    Element = Element->getArrayElementType();
  return *Element;
}

RecordId UnitBuilder::elementRecordOf(Type &Ty) {
  auto *Struct = dyn_cast<StructType>(&innermostElement(Ty));
  return Struct ? recordOf(*Struct) : RecordId::None;
}

Member UnitBuilder::describe(Type &Ty) {
  Member Result{.Type = elementRecordOf(Ty), .Size = sizeOf(Ty)};
  Result.ElementSize = std::max(1U, sizeOf(innermostElement(Ty)));
  if (Ty.isArrayTy())
    Result.Form = Member::Array;
  else if (Ty.isPointerTy())
    Result.Form = Member::Pointer;
  else if (Result.Type != RecordId::None)
    Result.Form = Member::Aggregate;
  else if (Ty.isStructTy() || Ty.isVectorTy())
    Result.Form = Member::Storage;
  return Result;
}

RecordId UnitBuilder::recordOf(StructType &Ty) {
  if (auto Known = Records.find(&Ty); Known != Records.end())
    return Known->second;
  // As declared fields, those of va_list would mix all variadic functions.
  if (Ty.isLiteral() || !sizeOf(Ty) ||
      Ty.getName().starts_with("struct.__va_list"))
    return Records[&Ty] = RecordId::None;

  SmallVector<Member, 16> Members;
  const StructLayout &Offsets = *Layout.getStructLayout(&Ty);
  for (auto [Index, Element] : enumerate(Ty.elements())) {
    Members.push_back(describe(*Element));
    Members.back().Offset = Offsets.getElementOffset(Index);
  }
  // C programs also write a flexible array member as an array of one.
  Member &Last = Members.back();
  if (Last.Form == Member::Array && Last.Size == Last.ElementSize &&
      Members.size() > 1)
    Last.Size = 0;

  Record New{.Layout = hashOf(Ty) + Ty.isPacked(),
             .Size = sizeOf(Ty),
             .FirstMember = MemberId(Facts.Members.size()),
             .NumMembers = uint32_t(Members.size())};
  if (Source) {
    SourceInfo::RecordInfo Info = Source->describe(Ty);
    New.Name = Info.Name;
    New.Punnable = Info.Punnable;
    if (Ty.getName().starts_with("union."))
      Members.front().Form = Member::Storage;
  }
  RecordId Id = Facts.Records.add(New);
  for (Member &Part : Members) {
    Part.Parent = Id;
    Facts.Members.add(Part);
  }
  return Records[&Ty] = Id;
}

static Signature::ResultKind classify(Type &Ty) {
  if (Ty.isVoidTy())
    return Signature::NoResult;
  if (!Ty.isAggregateType())
    return Ty.isIntOrPtrTy() ? Signature::InInteger : Signature::InFloat;
  unsigned Kinds = 0;
  for (Type *Part : Ty.subtypes())
    Kinds |= classify(*Part);
  return Signature::ResultKind(Kinds);
}

Signature UnitBuilder::signatureOf(FunctionType &Ty,
                                   ArrayRef<Type *> Parameters,
                                   const AttributeList &Attributes,
                                   SmallVectorImpl<unsigned> &Order) {
  constexpr unsigned MaxOfOneClass = 0xffff;
  SmallVector<unsigned, 4> Floats, InMemory;
  Order.clear();
  bool AnyByValue = Attributes.hasAttrSomewhere(Attribute::ByVal);
  for (auto [Index, Parameter] : enumerate(Parameters)) {
    if (AnyByValue && Attributes.hasParamAttr(Index, Attribute::ByVal))
      InMemory.push_back(Index);
    else if (Parameter->isPointerTy())
      Order.push_back(Index);
    else if (classify(*Parameter) == Signature::InFloat)
      Floats.push_back(Index);
    else
      Order.append(std::clamp<unsigned>(sizeOf(*Parameter) / Word, 1, 4),
                   Index);
  }
  auto Count = [](SmallVectorImpl<unsigned> &Class) {
    Class.truncate(std::min<size_t>(Class.size(), MaxOfOneClass));
    return uint16_t(Class.size());
  };
  unsigned This =
      !Parameters.empty() && Attributes.hasParamAttr(0, Attribute::StructRet);
  Signature Result{.Integers = Count(Order),
                   .Floats = Count(Floats),
                   .InMemory = Count(InMemory),
                   .Result = classify(*Ty.getReturnType()),
                   .Variadic = Ty.isVarArg(),
                   .Shape = uint32_t(hashOf(Ty)) | 1};
  if (This < Parameters.size())
    Result.ReceiverSize = Attributes.getParamDereferenceableBytes(This);
  Order.append(Floats);
  Order.append(InMemory);
  return Result;
}
