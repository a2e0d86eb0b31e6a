//===- CallRules.cpp - Which functions a call may reach -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "CallRules.h"
#include "pta/Facts/Toolchain.h"
#include "pta/Models/Models.h"
#include "llvm/Demangle/Demangle.h"

using namespace llvm;
using namespace pta;

CallRules::CallRules(const Program &Input, const ModelSet &Models)
    : Input(Input), Models(Models), KnownModels(Input.Symbols.size()),
      OnlyRuntimeIsUnseen(Input.Unseen.empty() && !Input.IsLibrary &&
                          Input.lookup("dlopen") == SymbolId::None &&
                          Input.lookup("dlmopen") == SymbolId::None),
      InVTable(Input.Symbols.size()) {
  for (SymbolId Id : Input.Symbols.ids())
    if (Input.Symbols[Id].is(Symbol::VTable))
      for (const Pointee &Slot : Input.body(Id).Pointees)
        InVTable.set(raw(Slot.Target));
}

const Model *CallRules::modelOf(SymbolId Id) {
  std::optional<const Model *> &Known = KnownModels[Id];
  if (!Known)
    Known = Models.find(Input.Symbols[Id].Name);
  return *Known;
}

CallRules::Selector CallRules::selectorOf(const Call &Site) {
  const Signature &Type = Site.Type;
  return {pairKey(Site.Form | Type.Result << 8 | Type.Variadic << 12 |
                      Type.InMemory << 16,
                  Site.Slot),
          pairKey(Type.Integers, Type.Floats),
          pairKey(Type.Shape, Type.ReceiverSize),
          uint64_t(Type.Source),
          uint64_t(Site.Declarer),
          uint64_t(Site.Receiver)};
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
  // A virtual function is called with its own type, even where the call does
  // not look virtual. Where it does, it goes by the slot. No member pointer
  // leads to a destructor.
  if (InVTable[raw(Callee)] && Target.isDefined() &&
      (Site.Form == Call::Table ||
       (Site.Type.Shape && Site.Type.Shape != Target.Type.Shape) ||
       (Site.Form == Call::Member && isDestructor(Callee))))
    return false;
  // What only looks like a virtual call has the receiver as a reference.
  if (Site.Form == Call::Table && Site.Type.ReceiverSize &&
      (Site.Type.Shape != Target.Type.Shape ||
       Site.Type.ReceiverSize != Target.Type.ReceiverSize))
    return false;
  // Without a cast, there are no surplus arguments.
  bool Typed = Site.Type.Source != SourceType::Unknown &&
               Target.Type.Source != SourceType::Unknown && !Site.Type.Variadic;
  if (Typed && (Site.Type.Integers != Target.Type.Integers ||
                Site.Type.Floats != Target.Type.Floats))
    return false;
  return abiAllows(Site.Type, Target.Type) &&
         mayMatch(Site.Type.Source, Target.Type.Source);
}

bool CallRules::isDestructor(SymbolId Method) const {
  auto [Entry, New] = Destructors.try_emplace(Method);
  if (StringRef Name = Input.Symbols[Method].Name;
      New &&
      (Name.contains("D0") || Name.contains("D1") || Name.contains("D2"))) {
    ItaniumPartialDemangler Demangler;
    std::string Terminated = Name.split('.').first.str();
    Entry->second = !Demangler.partialDemangle(Terminated.c_str()) &&
                    Demangler.isCtorOrDtor();
  }
  return Entry->second;
}

bool CallRules::isOverrider(const Call &Site, SymbolId Callee) const {
  const Symbol &Target = Input.Symbols[Callee];
  if (Target.Form != Symbol::Function)
    return false;
  // A declaration in a vtable may have a placeholder for its type.
  if (!Target.isDefined())
    return Target.Name != "__cxa_pure_virtual" &&
           Target.Name != "__cxa_deleted_virtual";
  if (!Site.Type.Shape || !Target.Type.Shape)
    return abiAllows(Site.Type, Target.Type);
  // Clang puts a base's destructor in the place of one that would only call it.
  // So its class may be the smaller.
  return Site.Type.Shape == Target.Type.Shape &&
         (Site.Form == Call::Member || !Target.Type.ReceiverSize ||
          Target.Type.ReceiverSize >= Site.Type.ReceiverSize ||
          isDestructor(Callee));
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
  if (Site.Form == Call::Member) {
    for (const Pointee &Slot : Slots)
      if (isOverrider(Site, Slot.Target) && isCompatible(Site, Slot.Target))
        Report(Slot.Target);
    return;
  }
  if (AddressPoint) {
    const Pointee *First = partition_point(Slots, [&](const Pointee &Slot) {
      return int32_t(Slot.Offset) < *AddressPoint + Site.Slot;
    });
    Slots = ArrayRef(First, Slots.end()).take_front(1);
  }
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

void CallRules::forEachBinding(
    const Call &Site, SymbolId Callee, const Body &Code,
    function_ref<void(size_t, VarId, bool)> Bind) const {
  ArrayRef<VarId> Parameters = Code.Parameters;
  Signature Taken = hasBody(Callee)
                        ? Input.Symbols[Callee].Type
                        : Signature{.Integers = uint16_t(Parameters.size())};
  size_t FirstArgument = 0, FirstParameter = 0;
  for (auto Class :
       {&Signature::Integers, &Signature::Floats, &Signature::InMemory}) {
    for (size_t I = 0; I != Site.Type.*Class; ++I)
      if (I < Taken.*Class && FirstParameter + I < Parameters.size())
        Bind(FirstArgument + I, Parameters[FirstParameter + I], false);
      else
        Bind(FirstArgument + I, Code.VarArgs, Class == &Signature::InMemory);
    FirstArgument += Site.Type.*Class;
    FirstParameter += Taken.*Class;
  }
}

bool CallRules::isRuntimeClass(SymbolId VTable) const {
  StringRef Name = Input.Symbols[VTable].Name;
  return VTable == Program::External || Name.starts_with("_ZTVS") ||
         Name.starts_with("_ZTVNS");
}

bool CallRules::hasOnlyPrimaryBases(SymbolId VTable) const {
  constexpr unsigned MaxBases = 64;
  auto Named = [&](const Pointee &Word) {
    return Input.Symbols[Word.Target].Name;
  };
  ArrayRef<Pointee> Words = Input.body(VTable).Pointees;
  if (Words.empty() || !Named(Words.front()).starts_with("_ZTI"))
    return false;
  SymbolId Info = Words.front().Target;
  // The first word of each record tells its kind, and the last names the base.
  for (unsigned Depth = 0; Depth != MaxBases;
       ++Depth, Info = Words.back().Target) {
    Words = Input.body(Info).Pointees;
    if (Words.empty())
      return false;
    if (!Named(Words.front()).contains("__si_class_type_info"))
      return Named(Words.front()).contains("117__class_type_info");
  }
  return false;
}

bool CallRules::findsAnyExport(const Call &Site, SymbolId Callee) {
  const Model *Known = hasBody(Callee) ? nullptr : modelOf(Callee);
  if (!Known)
    return false;
  return Input.IsLinked
             ? Known->LooksUpSymbols || loadsCode(Input.Symbols[Callee].Name)
             : Known->LooksUpSymbols && !Site.LooksUpKnownName;
}
