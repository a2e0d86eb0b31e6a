//===- IRFile.h - Reads bitcode and textual IR ----------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef PTA_LIB_INPUT_IRFILE_H
#define PTA_LIB_INPUT_IRFILE_H

#include "pta/Facts/Program.h"
#include "llvm/Support/MemoryBufferRef.h"

namespace pta {

/// Each gives one input for each module in the file, which must outlive them.
/// Errors do not name the file.
llvm::Expected<std::vector<LinkInput>> readBitcode(llvm::MemoryBufferRef File,
                                                   bool OnlyReachable);
llvm::Expected<std::vector<LinkInput>> readTextualIR(llvm::MemoryBufferRef File,
                                                     bool OnlyReachable);

} // namespace pta

#endif // PTA_LIB_INPUT_IRFILE_H
