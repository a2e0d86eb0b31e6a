//===- Extract.h - Turns IR into facts ------------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef PTA_EXTRACT_EXTRACT_H
#define PTA_EXTRACT_EXTRACT_H

#include "pta/Facts/Unit.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/Support/Error.h"
#include <functional>

namespace llvm {
class CallBase;
class Function;
class GlobalValue;
class Metadata;
class Module;
class StructType;
} // namespace llvm

namespace pta {

/// What the source says about a module that has not been optimised.
class SourceInfo {
public:
  virtual ~SourceInfo();

  struct RecordInfo {
    uint64_t Name = 0; ///< The same in every unit, C or C++. 0 if it has none.
    bool Punnable = true;
  };
  virtual RecordInfo describe(llvm::StructType &Type) = 0;

  struct FunctionInfo {
    SourceType Type = SourceType::Unknown;
    bool AddressCast = false;
  };
  /// Also asked of declarations.
  virtual FunctionInfo describe(const llvm::Function &Callee) = 0;

  struct CallInfo {
    SourceType Type = SourceType::Unknown;
    ClassId Receiver = ClassId::Unknown;
  };
  /// Asked of calls through pointers and of virtual calls.
  virtual CallInfo describe(const llvm::CallBase &Site) = 0;

  /// The class that a type test or `!type` names; Unknown if it names none.
  virtual ClassId classOf(const llvm::Metadata &TypeId) = 0;

  /// Fills in Unit::Classes and Unit::CastTypes, after all other questions.
  virtual void finish(Unit &Facts) = 0;
};

struct ExtractOptions {
  SourceInfo *Source = nullptr;
  /// The module is the whole program and nobody else needs it: it may be loaded
  /// lazily, and bodies are deleted once they are read.
  bool Consume = false;
  /// With Consume, skips the functions that neither `main`, an initialiser nor
  /// the runtime libraries can lead to. Has no effect without a `main`.
  bool OnlyReachable = false;
  /// Told the symbol that stands for each global.
  std::function<void(const llvm::GlobalValue &, SymbolId)> OnSymbol = {};
  /// Told each instruction that became Body::Calls[Index] of Caller.
  std::function<void(llvm::CallBase &, SymbolId Caller, uint32_t Index)>
      OnCall = {};
};

/// Leaves the module as it is, unless it is consumed. Local variables need not
/// be in SSA form. The unit owns all its text.
llvm::Expected<Unit> extractFacts(llvm::Module &Source,
                                  const ExtractOptions &Options = {});

} // namespace pta

#endif // PTA_EXTRACT_EXTRACT_H
