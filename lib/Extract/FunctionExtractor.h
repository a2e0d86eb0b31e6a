//===- FunctionExtractor.h - Turns one function into a body ---------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Stores, calls and returns are visited; a value gets constraints only when
/// one of those needs it. Address arithmetic stays symbolic, as a Path, until
/// it is accessed or kept.
///
/// Pointers may hide in any value as wide as a word. A narrower value is
/// followed only as a piece of one, as Pieces.cpp describes.
///
/// A local variable whose address goes nowhere is a plain variable of the body,
/// so the IR needs no SSA construction and is never changed.
//===----------------------------------------------------------------------===//

#ifndef PTA_LIB_EXTRACT_FUNCTIONEXTRACTOR_H
#define PTA_LIB_EXTRACT_FUNCTIONEXTRACTOR_H

#include "UnitBuilder.h"
#include "pta/Facts/BodyBuilder.h"
#include "llvm/IR/InstVisitor.h"
#include "llvm/IR/Operator.h"

namespace pta {

class FunctionExtractor : llvm::InstVisitor<FunctionExtractor> {
public:
  FunctionExtractor(UnitBuilder &Tables, const ExtractOptions &Options,
                    bool ModuleIsOptimized)
      : Tables(Tables), Options(Options), ModuleIsOptimized(ModuleIsOptimized),
        Word(Tables.Word), Emit(Out, Word) {}

  void extract(llvm::Function &Source, SymbolId Id);

private:
  friend InstVisitor;

  // FunctionExtractor.cpp: local variables, and the statements with effects.
  void findLocalVariables();
  /// Looks through loads of local variables with one possible value.
  llvm::Value *resolve(llvm::Value *V) const;
  bool isLocalVariable(const llvm::Value *V) const { return Locals.count(V); }
  void visitStoreInst(llvm::StoreInst &Store);
  void visitAtomicRMWInst(llvm::AtomicRMWInst &Update);
  void visitAtomicCmpXchgInst(llvm::AtomicCmpXchgInst &Exchange);
  void visitReturnInst(llvm::ReturnInst &Return);
  bool storeVTable(llvm::StoreInst &Store);
  std::optional<int64_t> offsetFromThis(llvm::Value *Address) const;
  void markBaseConstructions();

  // Values.cpp: what each value may point to.
  bool isWide(llvm::Type &Type) const;
  Path pathOf(llvm::Value *V, unsigned Depth = 0);
  VarId varOf(llvm::Value *V);
  Path derivePath(llvm::Value &V, unsigned Depth);
  Path pathOfConstant(llvm::Constant &Value);
  Path pathOfElement(llvm::GetElementPtrInst &GEP, unsigned Depth);
  void defineValue(llvm::Value &V, VarId Result);
  void defineArithmetic(llvm::Instruction &Operation, VarId Result);
  bool isOffsetInObject(llvm::Value *Object, llvm::Value *Index) const;
  Path channel(llvm::StringRef Name);

  // Pieces.cpp: addresses that are cut up, or kept as a distance.
  static constexpr llvm::StringLiteral CutAddresses = "pta.pieces",
                                       SplitWords = "pta.words",
                                       ShortOffsets = "pta.offsets";
  bool isPiece(llvm::Value *V, unsigned Depth = 0) const;
  bool crossesHalves(llvm::User &Shift) const;
  llvm::Value *wordSplitBy(llvm::User &Truncation) const;
  bool crossesCalls(llvm::Value *V) const;
  bool isOutOfStep(llvm::Value *Address, llvm::Value *Stored);
  bool comesFromAddress(llvm::Value *V, unsigned Depth = 0) const;
  void notePieces(llvm::Instruction &Statement);
  void noteTruncation(llvm::Operator &Piece);
  void noteAccessToPart(llvm::Instruction &Access);
  bool joinsPieces(llvm::Instruction &Operation) const;
  void gatherPieces(llvm::IntToPtrInst &Cast, VarId Result);
  bool isAddressDifference(llvm::Value *V) const;
  bool isRelativePointer(llvm::User &Difference) const;
  bool countsFrom(llvm::Value *Origin, llvm::Value *Index) const;
  llvm::Value *withoutOffsets(llvm::Value *Address) const;

  // Calls.cpp: calls and inline assembly.
  void visitCallBase(llvm::CallBase &Site);
  std::optional<llvm::StringRef> constantText(llvm::Value *V) const;
  void noteLookup(llvm::CallBase &Site);
  void noteFormat(llvm::CallBase &Site, bool Scans);
  void addCall(llvm::CallBase &Site, Call New);
  void addCall(llvm::CallBase &Site, Call New,
               llvm::ArrayRef<llvm::Value *> Arguments);
  llvm::LoadInst *matchTable(llvm::Value *Callee, llvm::Value *Receiver,
                             std::optional<int32_t> &Slot) const;
  llvm::Value *objectOf(llvm::Value *Address) const;
  llvm::Value *holderOf(llvm::Value *V) const;
  void markSelf(llvm::CallBase &Site, Call &New,
                llvm::ArrayRef<unsigned> Order);
  bool matchVirtualCall(llvm::CallBase &Site, Call &New);
  void extractAssembly(llvm::CallBase &Site);
  void mixOperands(llvm::CallBase &Site, bool ThroughMemory);
  /// The variable for what a call or an atomic operation gives, if it is used.
  VarId resultOf(llvm::Instruction &Source);

  // Intrinsics.cpp
  void extractIntrinsic(llvm::CallBase &Site, llvm::Intrinsic::ID Which);
  bool extractCoroutineIntrinsic(llvm::CallBase &Site,
                                 llvm::Intrinsic::ID Which);
  VarId varArgs();

  // Accesses.cpp: what loads, stores and copies show about types.
  llvm::Type *declaredTypeAt(llvm::Value *Address) const;
  bool isTooNarrowForPointers(llvm::Value *Address) const;
  Path accessPath(llvm::Value *Address, llvm::Type &Accessed, bool Atomic);
  Path selectMember(Path Base, llvm::StructType &Type, unsigned Index,
                    llvm::Value *Object);
  void noteUse(RecordId Id, bool MayPun, llvm::Value *Object);
  bool mayPun(const llvm::Value *Object) const;
  void copyMemory(llvm::Value *To, llvm::Value *From, llvm::Value *Length);
  void copyRecord(llvm::StructType &Type, const Path &To, const Path &From,
                  bool Loose);

  UnitBuilder &Tables;
  const ExtractOptions &Options;
  const bool ModuleIsOptimized;
  const unsigned Word;

  llvm::Function *Current = nullptr;
  SymbolId CurrentId = SymbolId::None;
  /// The optimiser rewrites address arithmetic with no regard for fields.
  bool Optimized = false;
  Body Out;
  BodyBuilder Emit;

  struct Local {
    llvm::Value *Last = nullptr;   ///< Its value at the latest access seen.
    llvm::Value *Stored = nullptr; ///< The value of the latest store seen.
    const llvm::BasicBlock *LastBlock = nullptr;
    unsigned NumStores = 0;
  };
  llvm::DenseMap<const llvm::Value *, Local> Locals;
  llvm::DenseMap<const llvm::Value *, llvm::Value *> Forwarded;
  llvm::DenseMap<const llvm::Value *, Path> Paths;
  llvm::DenseMap<const llvm::Value *, VarId> Vars;
  /// Values that have a variable but no constraints yet.
  std::vector<std::pair<llvm::Value *, VarId>> Undefined;
  /// Direct calls on a part of `this`: their index and its offset.
  llvm::SmallVector<std::pair<uint32_t, int64_t>> CallsOnThis;
};

} // namespace pta

#endif // PTA_LIB_EXTRACT_FUNCTIONEXTRACTOR_H
