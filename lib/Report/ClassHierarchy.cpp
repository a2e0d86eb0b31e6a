//===- ClassHierarchy.cpp - Which class derives from which ----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Facts hold no class names, so these come from the symbols of vtables
/// (`_ZTV`) and of type information (`_ZTI`). The latter points to that of each
/// direct base (Itanium C++ ABI, 2.9.5). The plugin's classes give the bases
/// under -fno-rtti too, and say which are virtual.
//===----------------------------------------------------------------------===//

#include "pta/Report/ClassHierarchy.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace pta;

namespace {

constexpr StringLiteral VTablePrefix = "_ZTV", TypeInfoPrefix = "_ZTI";

class ClassFinder {
public:
  explicit ClassFinder(const Program &Input) : Input(Input) {}

  std::vector<NamedClass> run();

private:
  struct Found {
    NamedClass Result;
    SymbolId TypeInfo = SymbolId::None;
    const Class *Declared = nullptr;
  };

  StringRef name(SymbolId Id) const { return Input.Symbols[Id].Name; }
  /// The mangled type that a vtable or type information is for.
  StringRef typeOf(SymbolId Id) const {
    return name(Id).drop_front(VTablePrefix.size()).split('.').first;
  }
  bool describesClass(SymbolId TypeInfo) const;
  SymbolId typeInfoOf(SymbolId VTable) const;
  const Class *mostDerivedIn(SymbolId VTable) const;

  uint32_t classOf(SymbolId Key);
  void addVTable(SymbolId VTable);
  void addBaseUnderConstruction(SymbolId VTable);
  void addBase(Found &Derived, NamedClass::Base Base);
  void addDeclaredBases(Found &Derived);
  std::vector<NamedClass> sorted();

  const Program &Input;
  std::vector<Found> Classes;
  DenseMap<SymbolId, uint32_t> BySymbol;
  DenseMap<const Class *, uint32_t> ByDeclaration;
};

} // namespace

/// Pointers, enumerations and functions have type information too.
bool ClassFinder::describesClass(SymbolId TypeInfo) const {
  ArrayRef<Pointee> Words = Input.body(TypeInfo).Pointees;
  return !Words.empty() &&
         name(Words.front().Target).ends_with("_class_type_infoE");
}

SymbolId ClassFinder::typeInfoOf(SymbolId VTable) const {
  for (const Pointee &Word : Input.body(VTable).Pointees)
    if (name(Word.Target).starts_with(TypeInfoPrefix))
      return Word.Target;
  return Input.lookup((TypeInfoPrefix + typeOf(VTable)).str());
}

/// The id of a class that is local to a unit does not follow from its name.
const Class *ClassFinder::mostDerivedIn(SymbolId VTable) const {
  SmallSetVector<const Class *, 8> Served;
  SmallPtrSet<const Class *, 8> Bases;
  for (const AddressPoint &Point : Input.body(VTable).AddressPoints)
    if (const Class *Each = Input.findClass(Point.Class))
      Served.insert(Each);
  for (const Class *Each : Served)
    for (const Class::Base &Base : Each->Bases)
      Bases.insert(Input.findClass(Base.Id));
  Served.remove_if([&](const Class *Each) { return Bases.contains(Each); });
  return Served.size() == 1 ? Served.front() : nullptr;
}

/// \p Key is the type information of the class, or else its vtable.
uint32_t ClassFinder::classOf(SymbolId Key) {
  auto [Entry, New] = BySymbol.try_emplace(Key, Classes.size());
  if (New) {
    std::string TypeName = ("_ZTS" + typeOf(Key)).str();
    std::string Readable = demangle(TypeName);
    StringRef Name = Readable;
    if (!Name.consume_front("typeinfo name for "))
      Name = name(Key);
    Classes.push_back(
        {{.Name = Name.str()},
         name(Key).starts_with(TypeInfoPrefix) ? Key : SymbolId::None,
         Input.findClass(ClassId(xxh3_64bits(TypeName)))});
  }
  return Entry->second;
}

void ClassFinder::addVTable(SymbolId VTable) {
  SymbolId TypeInfo = typeInfoOf(VTable);
  Found &Owner =
      Classes[classOf(TypeInfo == SymbolId::None ? VTable : TypeInfo)];
  if (!Owner.Declared)
    Owner.Declared = mostDerivedIn(VTable);
  SmallSetVector<SymbolId, 16> Methods;
  for (const Pointee &Word : Input.body(VTable).Pointees) {
    if (name(Word.Target) == "__cxa_pure_virtual")
      Owner.Result.Abstract = true;
    else if (Input.Symbols[Word.Target].Form == Symbol::Function &&
             name(Word.Target) != "__cxa_deleted_virtual")
      Methods.insert(Word.Target);
  }
  if (!Methods.empty())
    Owner.Result.Methods.assign(Methods.begin(), Methods.end());
}

/// Under -fno-rtti, a construction vtable may be all that names a base.
void ClassFinder::addBaseUnderConstruction(SymbolId VTable) {
  const Class *Declared = mostDerivedIn(VTable);
  if (!Declared || typeInfoOf(VTable) != SymbolId::None ||
      !ByDeclaration.try_emplace(Declared, Classes.size()).second)
    return;
  std::string Readable = demangle(name(VTable));
  StringRef Name = Readable;
  Name.consume_front("construction vtable for ");
  Classes.push_back(
      {{.Name = Name.split("-in-").first.str()}, SymbolId::None, Declared});
}

void ClassFinder::addBase(Found &Derived, NamedClass::Base Base) {
  for (NamedClass::Base &Known : Derived.Result.Bases)
    if (Known.Index == Base.Index) {
      Known.Virtual |= Base.Virtual;
      return;
    }
  Derived.Result.Bases.push_back(Base);
}

/// A base that no symbol names is replaced by its own bases, unless type
/// information gives them all.
void ClassFinder::addDeclaredBases(Found &Derived) {
  bool HasAllBases = !Derived.Result.Bases.empty();
  auto Pending = to_vector(Derived.Declared->Bases);
  SmallPtrSet<const Class *, 8> Seen;
  for (size_t Next = 0; Next != Pending.size(); ++Next) {
    const Class *Base = Input.findClass(Pending[Next].Id);
    if (!Base || !Seen.insert(Base).second)
      continue;
    if (auto Named = ByDeclaration.find(Base); Named != ByDeclaration.end())
      addBase(Derived, {Named->second, Pending[Next].Virtual});
    else if (!HasAllBases)
      append_range(Pending, Base->Bases);
  }
}

std::vector<NamedClass> ClassFinder::sorted() {
  SmallVector<uint32_t, 0> Order = to_vector<0>(seq<uint32_t>(Classes.size()));
  std::ranges::sort(Order, {}, [&](uint32_t Index) {
    return std::pair(StringRef(Classes[Index].Result.Name), Index);
  });
  std::vector<uint32_t> Ranks(Order.size());
  for (auto [Rank, Index] : enumerate(Order))
    Ranks[Index] = Rank;
  std::vector<NamedClass> Result;
  for (uint32_t Index : Order)
    for (NamedClass::Base &Base :
         Result.emplace_back(std::move(Classes[Index].Result)).Bases)
      Base.Index = Ranks[Base.Index];
  return Result;
}

std::vector<NamedClass> ClassFinder::run() {
  for (SymbolId Id : Input.Symbols.ids()) {
    const Symbol &Global = Input.Symbols[Id];
    if (Global.Form != Symbol::Variable || Global.is(Symbol::Unextracted) ||
        Global.is(Symbol::Synthetic))
      continue;
    if (Global.Name.starts_with(VTablePrefix) &&
        !Global.Name.starts_with("_ZTVN10__cxxabiv1"))
      addVTable(Id);
    else if (Global.Name.starts_with(TypeInfoPrefix) && describesClass(Id))
      classOf(Id);
  }
  // A base from a library is first met here, and lengthens the list.
  for (size_t Index = 0; Index != Classes.size(); ++Index) {
    if (Classes[Index].Declared)
      ByDeclaration.try_emplace(Classes[Index].Declared, Index);
    if (Classes[Index].TypeInfo == SymbolId::None)
      continue;
    for (const Pointee &Word : Input.body(Classes[Index].TypeInfo).Pointees)
      if (name(Word.Target).starts_with(TypeInfoPrefix)) {
        uint32_t Base = classOf(Word.Target);
        addBase(Classes[Index], {Base, /*Virtual=*/false});
      }
  }
  for (SymbolId Id : Input.Symbols.ids())
    if (name(Id).starts_with("_ZTC"))
      addBaseUnderConstruction(Id);
  for (Found &Each : Classes)
    if (Each.Declared) {
      Each.Result.Abstract = Each.Declared->Abstract;
      Each.Result.Final = Each.Declared->Final;
      addDeclaredBases(Each);
    }
  return sorted();
}

std::vector<NamedClass> pta::findClasses(const Program &Input) {
  return ClassFinder(Input).run();
}
