//===- Loader.h - Finds shared libraries as ld.so does --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef PTA_LIB_INPUT_LOADER_H
#define PTA_LIB_INPUT_LOADER_H

#include "Binary.h"

namespace pta {

struct LoadedProgram {
  /// In the order in which the loader searches them for a symbol.
  std::vector<Binary> Files;
  /// Libraries that are needed and were not found.
  std::vector<std::string> Missing;
};

/// Adds the libraries that \p Given need, breadth first. One of \p Given stands
/// in for a library of its name; the others count as opened at run time.
LoadedProgram loadLibraries(std::vector<Binary> Given);

} // namespace pta

#endif // PTA_LIB_INPUT_LOADER_H
