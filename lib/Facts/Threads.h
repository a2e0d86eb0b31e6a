//===- Threads.h - Loops that use threads when they pay -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef PTA_LIB_FACTS_THREADS_H
#define PTA_LIB_FACTS_THREADS_H

#include "llvm/Support/Parallel.h"

namespace pta {

/// Starting threads takes longer than all the work on a small program.
inline void forEachIndex(size_t Count, bool WorthThreads,
                         llvm::function_ref<void(size_t)> Visit) {
  if (WorthThreads && Count > 1)
    return llvm::parallelFor(0, Count, Visit);
  for (size_t Index = 0; Index != Count; ++Index)
    Visit(Index);
}

} // namespace pta

#endif // PTA_LIB_FACTS_THREADS_H
