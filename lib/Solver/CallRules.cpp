//===- CallRules.cpp - Which functions a call may reach -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "CallRules.h"
#include "pta/Models/Models.h"

using namespace llvm;
using namespace pta;

CallRules::CallRules(const Program &Input, const ModelSet &Models)
    : Input(Input), Models(Models), KnownModels(Input.Symbols.size()),
      OnlyRuntimeIsUnseen(Input.Unseen.empty() && !Input.IsLibrary &&
                          Input.lookup("dlopen") == SymbolId::None &&
                          Input.lookup("dlmopen") == SymbolId::None) {}

const Model *CallRules::modelOf(SymbolId Id) {
  std::optional<const Model *> &Known = KnownModels[Id];
  if (!Known)
    Known = Models.find(Input.Symbols[Id].Name);
  return *Known;
}

static bool sourceTypesAgree(SourceType Left, SourceType Right) {
  for (auto A = uint64_t(Left), B = uint64_t(Right); A && B; A >>= 8, B >>= 8)
    if (uint8_t(A) && uint8_t(B) && uint8_t(A) != uint8_t(B))
      return false;
  return true;
}

static bool abiAllows(const Signature &Passed, const Signature &Taken) {
  return Taken.Integers <= Passed.Integers && Taken.Floats <= Passed.Floats &&
         Taken.InMemory <= Passed.InMemory && !(Passed.Result & ~Taken.Result);
}

bool CallRules::isCompatible(const Call &Site, SymbolId Callee) const {
  const Symbol &Target = Input.Symbols[Callee];
  if (Site.Form == Call::Resume)
    return Target.is(Symbol::Coroutine);
  if (Target.Form != Symbol::Function || Site.Form == Call::Virtual ||
      Site.Form == Call::Assembly)
    return false;
  // What only looks like a virtual call has the receiver as a reference.
  if (Site.Form == Call::Table && Site.Type.ReceiverSize &&
      (Site.Type.Shape != Target.Type.Shape ||
       Site.Type.ReceiverSize != Target.Type.ReceiverSize))
    return false;
  return abiAllows(Site.Type, Target.Type) &&
         sourceTypesAgree(Site.Type.Source, Target.Type.Source);
}

bool CallRules::isOverrider(const Call &Site, SymbolId Callee) const {
  const Symbol &Target = Input.Symbols[Callee];
  if (Target.Form != Symbol::Function)
    return false;
  // A declaration in a vtable may have a placeholder for its type.
  if (!Target.isDefined())
    return Target.Name != "__cxa_pure_virtual" &&
           Target.Name != "__cxa_deleted_virtual";
  bool FromCxx = Site.Form == Call::Virtual || Site.Type.ReceiverSize;
  if (!FromCxx || !Site.Type.Shape || !Target.Type.Shape)
    return abiAllows(Site.Type, Target.Type);
  return Site.Type.Shape == Target.Type.Shape &&
         (!Target.Type.ReceiverSize ||
          Target.Type.ReceiverSize >= Site.Type.ReceiverSize);
}

void CallRules::forEachOverrider(const Call &Site, SymbolId VTable,
                                 std::optional<int32_t> AddressPoint,
                                 function_ref<void(SymbolId)> Report) const {
  const Body &Contents = Input.body(VTable);
  auto Serves = [&](ClassId Class, std::optional<int32_t> At) {
    return Class == ClassId::Unknown || Contents.AddressPoints.empty() ||
           any_of(Contents.AddressPoints, [&](const pta::AddressPoint &Point) {
             return Point.Class == Class &&
                    (!At || int32_t(Point.Offset) == *At);
           });
  };
  if (!Serves(Site.Receiver, std::nullopt))
    return;
  ArrayRef<Pointee> Slots = Contents.Pointees;
  if (AddressPoint)
    Slots = Slots
                .drop_front(partition_point(Slots,
                                            [&](const Pointee &Slot) {
                                              return int32_t(Slot.Offset) <
                                                     *AddressPoint + Site.Slot;
                                            }) -
                            Slots.begin())
                .take_front(1);
  for (const Pointee &Slot : Slots) {
    int32_t Start = int32_t(Slot.Offset) - Site.Slot;
    if (Start == AddressPoint.value_or(Start) && Serves(Site.Declarer, Start) &&
        isOverrider(Site, Slot.Target))
      Report(Slot.Target);
  }
}

bool CallRules::mayHaveUnseenClass(const Call &Site) const {
  const Class *Static = Input.findClass(
      Site.Receiver != ClassId::Unknown ? Site.Receiver : Site.Declarer);
  return !Static || Static->Standard || !OnlyRuntimeIsUnseen;
}
