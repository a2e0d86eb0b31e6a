//===- Models.h - What library functions do -------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// A model gives a body to a function that the program does not define.
/// docs/models.md describes the format.
//===----------------------------------------------------------------------===//

#ifndef PTA_MODELS_MODELS_H
#define PTA_MODELS_MODELS_H

#include "pta/Facts/Body.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBufferRef.h"
#include <memory>

namespace pta {

/// In a model's body, a symbol id numbers one of the library's hidden
/// variables, counted over the whole ModelSet. Calls are Indirect or Virtual,
/// and Body::Pointees has an entry with no target for each library vtable that
/// the function installs in its first argument. A Heap constraint is a new
/// object at each call site.
class Model {
public:
  virtual ~Model();

  /// The body for a call with these arguments, of which only the constants
  /// matter. With none, it has the effects of every call. Parameters are
  /// integer registers. The reference stays valid.
  virtual const Body &bodyFor(llvm::ArrayRef<Argument> Arguments,
                              unsigned PointerSize) const = 0;

  /// The model says that the result is new memory even if the program defines
  /// the function. The definition is still analysed for all else that it does.
  bool MarksAllocator = false;
  /// The function hands out exported symbols by name, as `dlsym` does.
  bool LooksUpSymbols = false;
};

class ModelSet {
public:
  /// The models of libc, POSIX, libstdc++ and libc++.
  static ModelSet builtin();
  ModelSet();
  ModelSet(ModelSet &&) noexcept;
  ModelSet &operator=(ModelSet &&) noexcept;
  ~ModelSet();

  /// Adds the models of a file, which take precedence over those before it.
  llvm::Error add(llvm::MemoryBufferRef File);

  /// The model of the function or variable with this linkage name, or null.
  /// For a variable, the result of the body is its address.
  const Model *find(llvm::StringRef Name) const;

private:
  struct Details;
  std::unique_ptr<Details> Parsed;
};

} // namespace pta

#endif // PTA_MODELS_MODELS_H
