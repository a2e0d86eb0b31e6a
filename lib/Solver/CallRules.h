//===- CallRules.h - Which functions a call may reach ---------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The filters that every tier applies alike, so that their answers nest.
//===----------------------------------------------------------------------===//

#ifndef PTA_LIB_SOLVER_CALLRULES_H
#define PTA_LIB_SOLVER_CALLRULES_H

#include "pta/Facts/Program.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace pta {

class Model;
class ModelSet;

class CallRules {
public:
  CallRules(const Program &Input, const ModelSet &Models);

  /// Calls with the same selector pass the same filters.
  using Selector = std::array<uint64_t, 6>;
  static Selector selectorOf(const Call &Site);

  /// Whether the ABI, and the source types if they can be trusted, let \p Site
  /// call \p Callee through a pointer.
  bool isCompatible(const Call &Site, SymbolId Callee) const;
  /// Reports the functions that \p Site calls if the receiver's vtable pointer
  /// is \p AddressPoint bytes into \p VTable, or anywhere in it.
  void forEachOverrider(const Call &Site, SymbolId VTable,
                        std::optional<int32_t> AddressPoint,
                        llvm::function_ref<void(SymbolId)> Report) const;
  /// Whether unseen code may define the class of the receiver.
  bool mayHaveUnseenClass(const Call &Site) const;

  /// Arguments meet parameters as the ABI has it: in order within each class.
  /// Reports an argument's index, the variable of \p Code that gets it, and
  /// whether that gets the contents of what it points to instead.
  void forEachBinding(const Call &Site, SymbolId Callee, const Body &Code,
                      llvm::function_ref<void(size_t, VarId, bool)> Bind) const;
  /// Whether the vtables that the callee installs in its first argument stay.
  bool completesObject(const Call &Site, SymbolId Callee) const {
    return !Site.ConstructsBase && Site.numArguments() &&
           !Input.Symbols[Callee].is(Symbol::Destructor);
  }

  /// Whether the call looks up symbols, and may find any that is exported. In a
  /// linked program, what it loads may also use those by name.
  bool findsAnyExport(const Call &Site, SymbolId Callee);
  bool onlyRuntimeIsUnseen() const { return OnlyRuntimeIsUnseen; }
  /// Whether type information shows that all the class's bases lie at offset 0.
  bool hasOnlyPrimaryBases(SymbolId VTable) const;
  bool isRuntimeClass(SymbolId VTable) const;

  /// Whether the facts give the symbol's code or contents.
  bool hasBody(SymbolId Id) const {
    const Symbol &Found = Input.Symbols[Id];
    return Found.isDefined() && !Found.is(Symbol::Unextracted);
  }
  /// The model with the symbol's name, even if the program defines it.
  const Model *modelOf(SymbolId Id);

private:
  bool isDestructor(SymbolId Method) const;
  bool isOverrider(const Call &Site, SymbolId Callee) const;

  const Program &Input;
  const ModelSet &Models;
  Table<SymbolId, std::optional<const Model *>> KnownModels;
  bool OnlyRuntimeIsUnseen;
  llvm::BitVector InVTable;
  mutable llvm::DenseMap<SymbolId, bool> Destructors;
};

} // namespace pta

#endif // PTA_LIB_SOLVER_CALLRULES_H
