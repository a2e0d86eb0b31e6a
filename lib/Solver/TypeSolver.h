//===- TypeSolver.h - Calls crossed with classes and functions ------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Rapid type analysis (Bacon and Sweeney 1996), with function pointers: the
/// least fixed point of reachable functions, instantiated classes and
/// address-taken functions, crossed with the call sites. Each of those is found
/// once, so it ends. Class hierarchy analysis (Dean, Grove and Chambers 1995)
/// starts with the classes and addresses of all code.
///
/// Sites that pass the same filters have the same targets, so they form one
/// group, and each group meets each function or vtable once, whichever is found
/// first.
///
/// Nothing is known of where pointers go. So once any pointer can reach unseen
/// code, that may call every function whose address is taken; and once any can
/// come from there, every site is open unless its class is the program's own.
//===----------------------------------------------------------------------===//

#ifndef PTA_TYPESOLVER_H
#define PTA_TYPESOLVER_H

#include "CallRules.h"
#include "pta/Solver/TypeBased.h"
#include <map>

namespace pta {

class TypeSolver {
public:
  TypeSolver(const Program &Input, CallRules &Rules,
             TypeBasedOptions::ScopeKind Scope);

  /// What a call may reach. A function is listed once for each of its vtables.
  struct Candidates {
    llvm::ArrayRef<Target> Targets;
    OpenReason Open;
  };
  /// \p Site must be a call through a pointer, in code that was reached.
  Candidates candidatesOf(const Call &Site) const;
  llvm::ArrayRef<Target> calledByUnseenCode() const {
    return Result.Sites[Resolution::FromUnseenCode].Targets;
  }
  /// The symbols that unseen code has by their names.
  llvm::ArrayRef<SymbolId> escapedByName() const { return Named; }

  Resolution report() &&;

private:
  struct Group {
    const Call *Sample;
    std::vector<SiteId> Sites = {};
    std::vector<Target> Targets = {};
    size_t FunctionsSeen = 0, VTablesSeen = 0;
    bool HasLibraryClass = false;
  };
  struct Class {
    SymbolId VTable;
    int32_t AddressPoint;
  };

  void reach(SymbolId Id);
  void takeAddress(SymbolId Id, int32_t Offset, SymbolId By, Position Where);
  void takeAddressesIn(SymbolId Id);
  void takeByName(SymbolId Id);
  void takeAll(Symbol::Flag Which);
  void noteLookup(const Call &Site, SymbolId Callee);
  void scan(SymbolId Id);
  void addSite(SymbolId Caller, const Body &Code, const Call &Site);
  void extend(Group &Sites);
  OpenReason reasonOf(const Group &Sites) const;
  void report(const Group &Sites);

  const Program &Input;
  CallRules &Rules;
  const TypeBasedOptions::ScopeKind Scope;
  Resolution Result;
  llvm::BitVector Visited, Taken;
  std::vector<SymbolId> Agenda, Named;
  std::vector<Target> Functions;
  std::vector<Class> Classes;
  llvm::DenseSet<uint64_t> KnownClasses;
  std::vector<Group> Groups;
  std::map<CallRules::Selector, size_t> GroupIndexes;
  size_t FunctionsExposed = 0;
  bool PointersLeave = false, PointersEnter = false, HasLookedUp = false;
};

} // namespace pta

#endif // PTA_TYPESOLVER_H
