//===- CodeGenView.cpp - What Clang's code generator knows ----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "CodeGenView.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/GlobalDecl.h"
#include "clang/CodeGen/CodeGenABITypes.h"
#include "clang/CodeGen/ModuleBuilder.h"
#include "clang/Frontend/MultiplexConsumer.h"
#include <typeinfo>

using namespace clang;

namespace pta {

// Members of classes whose headers Clang does not install. The Itanium ABI
// passes `this` first, and the build's link check proves that they exist.
CodeGenerator *generatorOf(ASTConsumer &Backend) __asm__(
    "_ZN5clang15BackendConsumer16getCodeGeneratorEv");
llvm::Metadata *createTypeId(CodeGen::CodeGenModule &, QualType) __asm__(
    "_ZN5clang7CodeGen13CodeGenModule31CreateMetadataIdentifierForTypeENS_"
    "8QualTypeE");

using ConsumerList = std::vector<std::unique_ptr<ASTConsumer>>;
ConsumerList &consumersOf(MultiplexConsumer &Multiplexer);

/// An explicit instantiation may name a private member ([temp.spec.general]).
template <ConsumerList MultiplexConsumer::*Member> struct ExposeConsumers {
  friend ConsumerList &consumersOf(MultiplexConsumer &Multiplexer) {
    return Multiplexer.*Member;
  }
};
template struct ExposeConsumers<&MultiplexConsumer::Consumers>;

static QualType typeOfRecord(const RecordDecl &Definition) {
  const TypeDecl *AsType = &Definition;
#if LLVM_VERSION_MAJOR >= 22
  return Definition.getASTContext().getCanonicalTypeDeclType(AsType);
#else
  return Definition.getASTContext().getTypeDeclType(AsType);
#endif
}

std::optional<CodeGenView> CodeGenView::find(ASTConsumer &Root) {
  if (StringRef(typeid(Root).name()) == "N5clang15BackendConsumerE")
    return CodeGenView(*generatorOf(Root));
  if (auto *Multiplexer = dynamic_cast<MultiplexConsumer *>(&Root))
    for (const auto &Consumer : consumersOf(*Multiplexer))
      if (auto Found = find(*Consumer))
        return Found;
  return std::nullopt;
}

const Decl *CodeGenView::declOf(StringRef LinkageName) const {
  return Generator->GetDeclForMangledName(LinkageName);
}

StringRef CodeGenView::linkageNameOf(const FunctionDecl &Function) const {
  return Generator->GetMangledName(GlobalDecl(&Function));
}

llvm::Type *CodeGenView::typeOf(const RecordDecl &Definition) const {
  return CodeGen::convertTypeForMemory(Generator->CGM(),
                                       typeOfRecord(Definition));
}

const llvm::Metadata *
CodeGenView::typeIdOf(const RecordDecl &Definition) const {
  return createTypeId(Generator->CGM(), typeOfRecord(Definition));
}

} // namespace pta
