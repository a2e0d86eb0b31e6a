//===- UnitBuilder.h - The tables of a unit -------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Gives ids to the types, globals and files of one module.
//===----------------------------------------------------------------------===//

#ifndef PTA_LIB_EXTRACT_UNITBUILDER_H
#define PTA_LIB_EXTRACT_UNITBUILDER_H

#include "pta/Extract/Extract.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/IR/Module.h"

namespace llvm {
class DIFile;
class DILocation;
class DIScope;
} // namespace llvm

namespace pta {

class UnitBuilder {
public:
  UnitBuilder(llvm::Module &IR, SourceInfo *Source);

  llvm::Module &IR;
  const llvm::DataLayout &Layout;
  SourceInfo *const Source;
  const unsigned Word;
  Unit Facts;

  /// None if \p Type has no name, because then it says nothing about fields.
  RecordId recordOf(llvm::StructType &Type);
  /// Without the source, a record of C++ is punnable if it is used loosely and
  /// has no methods.
  llvm::DenseSet<uint32_t> UsedLoosely, HasMethods;
  /// The record that \p Type is, or is an array of.
  RecordId elementRecordOf(llvm::Type &Type);
  /// Bytes in memory, 0 if that is unknown or too many to count.
  uint32_t sizeOf(llvm::Type &Type) const;

  SymbolId declare(llvm::GlobalValue &Global);
  /// The id of a declared global, whose definition is now wanted.
  SymbolId use(const llvm::GlobalValue &Global);
  /// A variable that all units share, for a channel that the IR does not show.
  SymbolId synthetic(llvm::StringRef Name);
  /// The symbol of that name, which need not exist anywhere.
  SymbolId useName(llvm::StringRef Name);
  /// Flags the symbols that assembly names, and tells if this module has any.
  bool useNamesIn(llvm::StringRef Assembly);
  /// Globals that were used, and whose definitions are still to be extracted.
  std::vector<std::pair<llvm::GlobalValue *, SymbolId>> Wanted;

  /// Reports each address in \p Value, which lies at \p Offset of an object.
  void forEachPointee(const llvm::Constant &Value, uint64_t Offset,
                      llvm::function_ref<void(Pointee)> Report);

  Position positionOf(const llvm::DILocation *Location);
  Position positionOf(const llvm::DIScope &Scope, unsigned Line);
  void setBody(SymbolId Owner, const Body &Contents);

  /// The signature of a function or a call. \p Order gets the index of the
  /// parameter that each register or stack slot holds.
  Signature signatureOf(llvm::FunctionType &Type,
                        llvm::ArrayRef<llvm::Type *> Parameters,
                        const llvm::AttributeList &Attributes,
                        llvm::SmallVectorImpl<unsigned> &Order);

private:
  uint64_t hashOf(llvm::Type &Type);
  Member describe(llvm::Type &Type);
  bool holdsNoPointers(const llvm::GlobalValue &Global);
  void describe(llvm::Function &Callee, Symbol &Result);
  SymbolId addNamed(Symbol New);
  llvm::StringRef save(llvm::StringRef Text);

  struct GlobalEntry {
    llvm::GlobalValue *Global;
    SymbolId Id;
    bool Used = false;
  };
  llvm::DenseMap<const llvm::GlobalValue *, GlobalEntry> Globals;
  llvm::DenseMap<llvm::StringRef, SymbolId> Extras;
  llvm::DenseMap<llvm::StructType *, RecordId> Records;
  llvm::DenseMap<llvm::Type *, uint64_t> TypeHashes;
  llvm::DenseMap<const llvm::DIFile *, FileId> Files;
  llvm::SmallVector<char, 0> Encoded;
};

} // namespace pta

#endif // PTA_LIB_EXTRACT_UNITBUILDER_H
