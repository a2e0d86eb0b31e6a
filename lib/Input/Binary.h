//===- Binary.h - What PTA needs from an ELF file -------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef PTA_LIB_INPUT_BINARY_H
#define PTA_LIB_INPUT_BINARY_H

#include "pta/Facts/Program.h"
#include "llvm/Support/MemoryBuffer.h"
#include <optional>

namespace pta {

/// Points into the file that it was read from.
struct Binary {
  /// All but the units. In an object, an address is a section and an offset.
  Image Symbols;
  /// The blobs, if there is a section for them.
  std::optional<llvm::StringRef> Facts;
  /// Holds what does not lie in the caller's buffer.
  std::vector<std::shared_ptr<void>> Buffers;

  /// Machine, word size and byte order: the loader skips other kinds of file.
  uint32_t Architecture = 0;
  bool HasSections = false;
  bool HasSymbolTable = false;
  bool IsDebugFile = false; ///< Its code lies in another file.

  llvm::StringRef SOName;
  std::vector<llvm::StringRef> Needed;
  std::optional<llvm::StringRef> RPath, RunPath;

  llvm::ArrayRef<uint8_t> BuildId;
  llvm::StringRef DebugLink;
  uint32_t DebugLinkChecksum = 0;

  /// The sorted addresses to which the loader copies libraries' variables. The
  /// symbols there are left out, because the libraries define them.
  std::vector<uint64_t> Copies;
  bool isCopy(uint64_t Address) const {
    return llvm::binary_search(Copies, Address);
  }
};

/// Maps a file. The error does not name it, nor do those below.
llvm::Expected<std::shared_ptr<llvm::MemoryBuffer>>
mapFile(const llvm::Twine &Path);

llvm::Expected<Binary> readBinary(llvm::MemoryBufferRef File);

/// Takes the facts and the symbol table that \p Stripped lacks from its
/// separate debug file, if it has one, looking where gdb does.
llvm::Error addDebugFile(Binary &Stripped,
                         llvm::ArrayRef<std::string> DebugFolders);

} // namespace pta

#endif // PTA_LIB_INPUT_BINARY_H
