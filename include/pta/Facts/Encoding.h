//===- Encoding.h - Facts as bytes ----------------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// One blob holds one unit. Linkers concatenate blobs in `.debug_pta`.
/// docs/formats.md describes the bytes.
//===----------------------------------------------------------------------===//

#ifndef PTA_FACTS_ENCODING_H
#define PTA_FACTS_ENCODING_H

#include "pta/Facts/Unit.h"
#include "llvm/Support/Error.h"
#include <string>

namespace pta {

inline constexpr llvm::StringLiteral FactsSection = ".debug_pta";

/// Appends \p Source to \p Out, for Symbol::EncodedBody.
void encodeBody(const Body &Source, llvm::SmallVectorImpl<char> &Out);

/// Fails unless every id in the body is valid in \p Owner.
llvm::Expected<Body> decodeBody(llvm::StringRef Bytes, const Unit &Owner);

std::string encodeUnit(const Unit &Source);

/// Reads concatenated blobs. The units point into \p Bytes.
llvm::Expected<std::vector<Unit>> decodeUnits(llvm::StringRef Bytes);

} // namespace pta

#endif // PTA_FACTS_ENCODING_H
