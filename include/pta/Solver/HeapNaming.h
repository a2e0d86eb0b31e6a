//===- HeapNaming.h - What counts as one heap object ----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef PTA_SOLVER_HEAPNAMING_H
#define PTA_SOLVER_HEAPNAMING_H

#include <cstdint>

namespace pta {

enum class HeapNaming : uint8_t {
  BySite,
  /// Blocks that are made into one record or class are one object. A block
  /// whose type the allocating function does not show keeps its site.
  ByType
};

} // namespace pta

#endif // PTA_SOLVER_HEAPNAMING_H
