//===- ASTSourceInfo.cpp - Answers from Clang's AST -----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "ASTSourceInfo.h"
#include "CallIndex.h"
#include "Puns.h"
#include "RecordIndex.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclCXX.h"
#include "clang/Frontend/CompilerInstance.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/xxhash.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace clang;

namespace pta {

/// Tells units apart by their text and exported symbols, and not by their path.
static uint64_t hashUnit(const SourceManager &Sources,
                         llvm::Module &Generated) {
  StringRef Text =
      Sources.getBufferDataOrNone(Sources.getMainFileID()).value_or("");
  return combineHashes(llvm::xxh3_64bits(Text),
                       llvm::xxh3_64bits(llvm::getUniqueModuleId(&Generated)));
}

/// Whether a C program could use it, and so treat it as C programs do.
static bool isLikeC(const RecordDecl &Record) {
  const auto *Class = dyn_cast<CXXRecordDecl>(&Record);
  return !Class ||
         (Class->isAggregate() && Class->isStandardLayout() &&
          !isInStandardLibrary(*Class) && Class->isTriviallyCopyable());
}

namespace {

class ASTSourceInfo final : public SourceInfo {
public:
  ASTSourceInfo(CompilerInstance &Compiler, llvm::Module &Generated,
                CodeGenView Generator, ArrayRef<const RecordDecl *> AllRecords)
      : Generator(Generator), Punned(Generator, Names),
        Records(Generator, Generated.getDataLayout(), AllRecords),
        Classes(
            Generator, AllRecords,
            [&] { return hashUnit(Compiler.getSourceManager(), Generated); }),
        HasColumns(Compiler.getCodeGenOpts().DebugColumnInfo) {
    for (const RecordDecl *Record : AllRecords)
      if (Record->isUnion())
        Punned.addUnion(*Record);
    for (const llvm::GlobalObject &Global : Generated.global_objects())
      if (!Global.isDeclaration())
        if (const Decl *Source = Generator.declOf(Global.getName()))
          Punned.scan(*Source);
  }

  RecordInfo describe(llvm::StructType &Type) override {
    const RecordDecl *Record = Records.find(Type);
    if (!Record)
      return {};
    return {Names.nameOf(*Record),
            isLikeC(*Record) || Punned.isReinterpreted(*Record)};
  }

  FunctionInfo describe(const llvm::Function &Callee) override {
    FunctionInfo Info{typeOf(Callee), Punned.isAddressCast(Callee.getName())};
    for (const llvm::User *User : Callee.users())
      if (const auto *Alias = dyn_cast<llvm::GlobalAlias>(User))
        Info.AddressCast |= Punned.isAddressCast(Alias->getName()) ||
                            typeOf(*Alias) != Info.Type;
    return Info;
  }

  CallInfo describe(const llvm::CallBase &Site) override {
    const llvm::DILocation *Where = Site.getDebugLoc();
    if (!Where || Where->getInlinedAt() ||
        isa<llvm::Constant>(Site.getCalledOperand()))
      return {};
    if (Site.getFunction() != Caller) {
      Caller = Site.getFunction();
      Calls.reset();
      if (const Decl *Source = Generator.declOf(Caller->getName()))
        Calls.emplace(*Source, HasColumns, Names, Classes);
    }
    CallInfo Info =
        Calls ? Calls->at(Where->getLine(), Where->getColumn()) : CallInfo();
    if (Punned.mayCallAnyType(Info.Type))
      Info.Type = SourceType::Unknown;
    return Info;
  }

  ClassId classOf(const llvm::Metadata &TypeId) override {
    return Classes.idOf(TypeId);
  }

  void finish(Unit &Facts) override {
    Facts.Classes = Classes.describeUsed();
    Facts.CastTypes = Punned.castTypes();
  }

private:
  SourceType typeOf(const llvm::GlobalValue &Global) {
    const auto *Function =
        dyn_cast_if_present<FunctionDecl>(Generator.declOf(Global.getName()));
    // A cast of a function with several versions names none of them.
    return Function && !Function->isMultiVersion() ? Names.typeOf(*Function)
                                                   : SourceType::Unknown;
  }

  CodeGenView Generator;
  TypeNames Names;
  Puns Punned;
  RecordIndex Records;
  ClassIndex Classes;
  bool HasColumns;
  const llvm::Function *Caller = nullptr; ///< The function that Calls is for.
  std::optional<CallIndex> Calls;
};

} // namespace

llvm::Expected<std::unique_ptr<SourceInfo>>
createSourceInfo(CompilerInstance &Compiler, llvm::Module &Generated) {
  std::optional<CodeGenView> Generator =
      CodeGenView::find(Compiler.getASTConsumer());
  if (!Generator)
    return llvm::createStringError("cannot find Clang's code generator");
  return std::make_unique<ASTSourceInfo>(
      Compiler, Generated, *Generator,
      collectRecords(Compiler.getASTContext()));
}

} // namespace pta
