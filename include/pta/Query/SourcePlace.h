//===- SourcePlace.h - A place in the source, as people type it -----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef PTA_QUERY_SOURCEPLACE_H
#define PTA_QUERY_SOURCEPLACE_H

#include "pta/Facts/Program.h"
#include "llvm/ADT/BitVector.h"
#include <set>

namespace pta {

struct SourcePlace {
  llvm::StringRef File;
  uint32_t Line = 0;
  uint32_t Column = 0; ///< 0 for any.
  /// By file, whether its path ends in File.
  llvm::BitVector Files = {};

  /// Reads `FILE:LINE[:COLUMN]`, which must outlive the result.
  static llvm::Expected<SourcePlace> parse(const Program &Input,
                                           llvm::StringRef Text);

  bool isInFile(Position Where) const {
    return Where.File != FileId::None && Where.Line && Files[raw(Where.File)];
  }
  bool contains(Position Where) const {
    return Where.Line == Line && isInFile(Where) &&
           (!Column || Where.Column == Column);
  }
};

/// The few of \p Numbers that are closest to \p Wanted, in order.
std::string nearestNumbers(const std::set<uint32_t> &Numbers, uint32_t Wanted);

} // namespace pta

#endif // PTA_QUERY_SOURCEPLACE_H
