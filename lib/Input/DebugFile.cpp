//===- DebugFile.cpp - Finds separate debug files -------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Binary.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CRC.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace pta;

static std::vector<std::string> candidatesFor(const Binary &Stripped,
                                              ArrayRef<std::string> Folders) {
  std::vector<std::string> Paths;
  if (Stripped.BuildId.size() > 1) {
    std::string Id = toHex(Stripped.BuildId, /*LowerCase=*/true);
    for (const std::string &Folder : Folders)
      Paths.push_back(Folder + "/.build-id/" + Id.substr(0, 2) + "/" +
                      Id.substr(2) + ".debug");
  }
  SmallString<256> Home;
  if (Stripped.DebugLink.empty() ||
      sys::fs::real_path(Stripped.Symbols.Path, Home))
    return Paths;
  sys::path::remove_filename(Home);
  Paths.push_back((Home + "/" + Stripped.DebugLink).str());
  Paths.push_back((Home + "/.debug/" + Stripped.DebugLink).str());
  for (const std::string &Folder : Folders) {
    Paths.push_back((Folder + Home + "/" + Stripped.DebugLink).str());
    Paths.push_back((Folder + "/" + Stripped.DebugLink).str());
  }
  return Paths;
}

/// The facts of another build would give a wrong graph.
static bool belongsTo(const Binary &Debug, StringRef Bytes,
                      const Binary &Stripped) {
  if (!Stripped.BuildId.empty())
    return Debug.BuildId == Stripped.BuildId;
  return crc32(arrayRefFromStringRef(Bytes)) == Stripped.DebugLinkChecksum;
}

Error pta::addDebugFile(Binary &Stripped, ArrayRef<std::string> DebugFolders) {
  if (Stripped.Facts && Stripped.HasSymbolTable)
    return Error::success();
  for (const std::string &Path : candidatesFor(Stripped, DebugFolders)) {
    if (!sys::fs::is_regular_file(Path))
      continue;
    auto File = mapFile(Path);
    if (!File)
      return createFileError(Path, File.takeError());
    Expected<Binary> Debug = readBinary(**File);
    if (!Debug)
      return createFileError(Path, Debug.takeError());
    if (!Debug->Facts || !belongsTo(*Debug, (*File)->getBuffer(), Stripped))
      continue;

    Stripped.Facts = Debug->Facts;
    Stripped.HasSymbolTable = Debug->HasSymbolTable;
    Stripped.Symbols.SymbolTable = std::move(Debug->Symbols.SymbolTable);
    Stripped.Symbols.SourceNames = std::move(Debug->Symbols.SourceNames);
    erase_if(Stripped.Symbols.SymbolTable, [&](const PlacedSymbol &Placed) {
      return Placed.Form == PlacedSymbol::Data &&
             Stripped.isCopy(Placed.Address);
    });
    append_range(Stripped.Buffers, Debug->Buffers);
    Stripped.Buffers.push_back(std::move(*File));
    break;
  }
  return Error::success();
}
