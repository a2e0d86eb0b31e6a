//===- FunctionExtractor.cpp - Statements of a function -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "FunctionExtractor.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/DebugInfoMetadata.h"

using namespace llvm;
using namespace pta;

void FunctionExtractor::extract(Function &Source, SymbolId Id) {
  Current = &Source;
  CurrentId = Id;
  Optimized = ModuleIsOptimized && !Source.hasOptNone();
  if (Optimized)
    Tables.Facts.Symbols[Id].Flags |= Symbol::Optimized;
  Out.NumVars = 0;
  Out.Result = Out.VarArgs = VarId::None;
  Out.Parameters.clear();
  Out.Constraints.clear();
  Out.Calls.clear();
  Out.Arguments.clear();
  Out.Pointees.clear();
  Paths.clear();
  Vars.clear();
  CallsOnThis.clear();

  findLocalVariables();
  for (BasicBlock &Block : Source)
    for (Instruction &Statement : Block) {
      visit(Statement);
      notePieces(Statement);
    }
  while (!Undefined.empty()) {
    auto [Value, Result] = Undefined.back();
    Undefined.pop_back();
    defineValue(*Value, Result);
  }
  markBaseConstructions();

  SmallVector<unsigned, 8> Order;
  FunctionType &Type = *Source.getFunctionType();
  Tables.signatureOf(Type, Type.params(), Source.getAttributes(), Order);
  for (unsigned Index : Order) {
    llvm::Argument *Parameter = Source.getArg(Index);
    bool Needed = Paths.count(Parameter) || (!Index && !Out.Pointees.empty());
    Out.Parameters.push_back(Needed ? varOf(Parameter) : VarId::None);
  }
  if (Source.hasPersonalityFn())
    Tables.forEachPointee(*Source.getPersonalityFn(), 0, [&](Pointee Routine) {
      Tables.Facts.Symbols[Routine.Target].Flags |= Symbol::UsedByName;
    });
  if (const DISubprogram *Scope = Source.getSubprogram())
    Tables.Facts.Symbols[Id].Where =
        Tables.positionOf(*Scope, Scope->getLine());
  Tables.setBody(Id, Out);
}

static bool isOnlyLoadedAndStored(const AllocaInst &Variable) {
  Type *Held = Variable.getAllocatedType();
  return !Held->isAggregateType() && !Variable.isArrayAllocation() &&
         all_of(Variable.users(), [&](const User *Use) {
           if (const auto *Store = dyn_cast<StoreInst>(Use))
             return Store->getValueOperand() != &Variable &&
                    Store->getValueOperand()->getType() == Held;
           if (isa<LoadInst>(Use))
             return Use->getType() == Held;
           return cast<Instruction>(Use)->isLifetimeStartOrEnd();
         });
}

void FunctionExtractor::findLocalVariables() {
  Locals.clear();
  Forwarded.clear();
  for (Instruction &Statement : Current->getEntryBlock())
    if (auto *Variable = dyn_cast<AllocaInst>(&Statement))
      if (isOnlyLoadedAndStored(*Variable))
        Locals.try_emplace(Variable);
  if (Locals.empty())
    return;

  // A load sees the access before it in its block, unless `longjmp` gets
  // between.
  bool ReturnsTwice = false;
  SmallVector<LoadInst *, 32> Others;
  for (BasicBlock &Block : *Current)
    for (Instruction &Statement : Block) {
      if (auto *Site = dyn_cast<CallInst>(&Statement))
        ReturnsTwice |= Site->canReturnTwice();
      auto Found = Locals.find(getLoadStorePointerOperand(&Statement));
      if (Found == Locals.end())
        continue;
      Local &Variable = Found->second;
      if (auto *Store = dyn_cast<StoreInst>(&Statement))
        Variable = {resolve(Store->getValueOperand()),
                    resolve(Store->getValueOperand()), &Block,
                    Variable.NumStores + 1};
      else if (Variable.LastBlock == &Block && !ReturnsTwice)
        Forwarded[&Statement] = Variable.Last;
      else
        Others.push_back(cast<LoadInst>(&Statement));
      if (!isa<StoreInst>(Statement) && Variable.LastBlock != &Block)
        Variable = {&Statement, Variable.Stored, &Block, Variable.NumStores};
    }
  for (LoadInst *Load : Others) {
    const Local &Variable = Locals.find(Load->getPointerOperand())->second;
    if (Variable.NumStores == 1 && resolve(Variable.Stored) != Load)
      Forwarded[Load] = resolve(Variable.Stored);
  }
}

Value *FunctionExtractor::resolve(Value *V) const {
  while (isa<LoadInst>(V))
    if (Value *Stored = Forwarded.lookup(V))
      V = Stored;
    else
      break;
  return V;
}

std::optional<int64_t> FunctionExtractor::offsetFromThis(Value *Address) const {
  APInt Offset(Tables.Layout.getIndexSizeInBits(0), 0);
  Address = resolve(Address);
  if (auto *GEP = dyn_cast<GetElementPtrInst>(Address))
    if (GEP->getSourceElementType()->isIntegerTy(8) &&
        GEP->accumulateConstantOffset(Tables.Layout, Offset))
      Address = resolve(GEP->getPointerOperand());
  if (Current->arg_empty() || Address != Current->getArg(0) ||
      !Offset.isIntN(30))
    return std::nullopt;
  return Offset.getSExtValue();
}

/// 'C' or 'D' if \p Function constructs or destroys the class of \p VTable.
static char structorKind(StringRef Function, StringRef VTable) {
  if (!VTable.consume_front("_ZTV") || !Function.consume_front("_ZN"))
    return 0;
  if (VTable.consume_front("N"))
    VTable.consume_back("E");
  bool Matches = Function.consume_front(VTable) && Function.size() > 2 &&
                 StringRef("CD").contains(Function[0]) &&
                 (isDigit(Function[1]) || Function[1] == 'I');
  return Matches ? Function[0] : '\0';
}

bool FunctionExtractor::storeVTable(StoreInst &Store) {
  auto *Stored = dyn_cast<ConstantExpr>(Store.getValueOperand());
  if (!Stored || !Stored->getType()->isPointerTy())
    return false;
  std::optional<Pointee> Table;
  Tables.forEachPointee(*Stored, 0, [&](Pointee Found) { Table = Found; });
  if (!Table)
    return false;
  StringRef Name = Tables.Facts.Symbols[Table->Target].Name;
  if (!Name.starts_with("_ZTV"))
    return false;

  char Kind = structorKind(Current->getName(), Name);
  std::optional<int64_t> Offset = offsetFromThis(Store.getPointerOperand());
  if (Kind && Offset) {
    Table->Offset = *Offset;
    Out.Pointees.push_back(*Table);
    if (Kind == 'D')
      Tables.Facts.Symbols[CurrentId].Flags |= Symbol::Destructor;
  } else if (Path At = pathOf(Store.getPointerOperand());
             At.Base != VarId::None) {
    Emit.add({.Op = Constraint::SetVTable, .Value = varOf(Stored), .At = At});
  }
  return true;
}

void FunctionExtractor::markBaseConstructions() {
  sort(Out.Pointees, [](const Pointee &Left, const Pointee &Right) {
    return std::tie(Left.Offset, Left.Addend) <
           std::tie(Right.Offset, Right.Addend);
  });
  if (Tables.Facts.Symbols[CurrentId].is(Symbol::Destructor))
    return;
  for (auto [Index, Offset] : CallsOnThis)
    for (const Pointee &Table : Out.Pointees)
      Out.Calls[Index].ConstructsBase |= Table.Offset == Offset;
}

void FunctionExtractor::visitStoreInst(StoreInst &Store) {
  Value *Stored = resolve(Store.getValueOperand());
  Value *Address = Store.getPointerOperand();
  if (isa<ConstantData>(Stored) || isLocalVariable(Address))
    return;
  if (!isWide(*Stored->getType()) &&
      (!isPiece(Stored) || isTooNarrowForPointers(Address) ||
       isOutOfStep(Address, Stored)))
    return;
  Emit.Where = Tables.positionOf(Store.getDebugLoc());
  if (storeVTable(Store))
    return;
  if (VarId Source = varOf(Stored); Source != VarId::None)
    Emit.store(accessPath(Address, *Stored->getType(), Store.isAtomic()),
               Source, Tables.sizeOf(*Stored->getType()));
}

void FunctionExtractor::visitAtomicRMWInst(AtomicRMWInst &Update) {
  if (!isWide(*Update.getType()))
    return;
  Emit.Where = Tables.positionOf(Update.getDebugLoc());
  Path At = accessPath(Update.getPointerOperand(), *Update.getType(), true);
  uint32_t Bytes = Tables.sizeOf(*Update.getType());
  Emit.load(resultOf(Update), At, Bytes);
  Emit.store(At, varOf(Update.getValOperand()), Bytes);
  if (Update.getOperation() == AtomicRMWInst::Xchg)
    return;
  VarId Old = Out.addVar();
  Emit.load(Old, At, Bytes);
  Emit.store(At, Emit.materialize({.Base = Old, .Stride = 1}), Bytes);
}

void FunctionExtractor::visitAtomicCmpXchgInst(AtomicCmpXchgInst &Exchange) {
  Type &Held = *Exchange.getNewValOperand()->getType();
  if (!isWide(Held))
    return;
  Emit.Where = Tables.positionOf(Exchange.getDebugLoc());
  Path At = accessPath(Exchange.getPointerOperand(), Held, true);
  Emit.load(resultOf(Exchange), At, Tables.sizeOf(Held));
  Emit.store(At, varOf(Exchange.getNewValOperand()), Tables.sizeOf(Held));
}

void FunctionExtractor::visitReturnInst(ReturnInst &Return) {
  Value *Returned = Return.getReturnValue();
  if (!Returned || !crossesCalls(Returned))
    return;
  Emit.Where = Tables.positionOf(Return.getDebugLoc());
  Path From = pathOf(Returned);
  if (From.Base == VarId::None)
    return;
  if (Out.Result == VarId::None)
    Out.Result = Out.addVar();
  Emit.move(Out.Result, From);
}
