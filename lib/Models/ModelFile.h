//===- ModelFile.h - Reads the YAML of a model file -----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef PTA_MODELFILE_H
#define PTA_MODELFILE_H

#include "Effects.h"
#include "llvm/Support/MemoryBufferRef.h"
#include "llvm/Support/StringSaver.h"

namespace pta {

struct ModelEntry {
  std::vector<llvm::StringRef> Names; ///< Linkage names and globs.
  std::vector<EffectText> Effects;
  bool Allocator = false;
  bool LooksUpSymbols = false;
};

/// Built-in files are checked by the tests instead of at every start.
enum class Checks : bool { YAMLOnly, NamesAndEffects };

/// The entries' text belongs to \p Saver. Errors read `file:line: cause`.
llvm::Expected<std::vector<ModelEntry>>
readModelFile(llvm::MemoryBufferRef File, Checks Wanted,
              llvm::StringSaver &Saver);

} // namespace pta

#endif // PTA_MODELFILE_H
