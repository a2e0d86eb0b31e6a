//===- Input.cpp - Reads the files that users give ------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "pta/Input/Input.h"
#include "IRFile.h"
#include "Loader.h"
#include "pta/Facts/Encoding.h"
#include "pta/Facts/Toolchain.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Object/Archive.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace pta;

namespace {

class InputReader {
public:
  InputReader(const InputOptions &Options, bool IsSoleInput)
      : Options(Options), OnlyReachable(IsSoleInput && !Options.WholeModules) {}

  Error addPath(const std::string &Path);
  Expected<LinkInput> finish();

private:
  Error addFile(MemoryBufferRef File);
  Error addArchive(MemoryBufferRef File);
  Error addMember(const object::Archive::Child &Member, StringRef ArchivePath);
  Error addModules(Expected<std::vector<LinkInput>> Modules);
  Error addBinary(MemoryBufferRef File);
  Error addObject(Binary Object);
  Error addImage(Binary File);
  void noteNoFacts(const Binary &File);

  const InputOptions &Options;
  bool OnlyReachable;
  LinkInput Result;
  Image Loose;
  std::vector<Unit> Archived;
  uint64_t NextAddress = 0;   ///< Keeps the symbols of loose objects apart.
  std::vector<Binary> Linked; ///< The executable first, if there is one.
  DenseSet<sys::fs::UniqueID> Seen;
  std::string WhyNoFacts; ///< Of the first input that has none.
};

} // namespace

template <typename T>
static void moveAll(std::vector<T> &To, std::vector<T> &From) {
  To.insert(To.end(), std::make_move_iterator(From.begin()),
            std::make_move_iterator(From.end()));
}

static Error inFile(StringRef Path, Error Failure) {
  if (!Failure)
    return Failure;
  return createStringError(Path + ": " + toString(std::move(Failure)));
}

static bool isELF(MemoryBufferRef File) {
  return File.getBuffer().starts_with("\177ELF");
}

static bool isTextualIR(MemoryBufferRef File) {
  StringRef Text = File.getBuffer();
  Text.consume_front("\xEF\xBB\xBF");
  return File.getBufferIdentifier().ends_with_insensitive(".ll") ||
         any_of(
             ArrayRef<StringRef>(
                 {";", "source_filename", "target ", "define ", "declare "}),
             [&](StringRef Start) { return Text.ltrim().starts_with(Start); });
}

Error InputReader::addPath(const std::string &Path) {
  sys::fs::UniqueID Identity;
  if (!sys::fs::getUniqueID(Path, Identity) && !Seen.insert(Identity).second)
    return Error::success();
  auto File = mapFile(Path);
  if (!File)
    return inFile(Path, File.takeError());
  Result.Buffers.push_back(*File);
  return inFile(Path, addFile(**File));
}

Error InputReader::addFile(MemoryBufferRef File) {
  if (File.getBufferSize() == 0)
    return createStringError("the file is empty");
  file_magic Magic = identify_magic(File.getBuffer());
  if (Magic == file_magic::bitcode)
    return addModules(readBitcode(File, OnlyReachable));
  if (Magic == file_magic::archive)
    return addArchive(File);
  if (isELF(File))
    return addBinary(File);
  if (isTextualIR(File))
    return addModules(readTextualIR(File, OnlyReachable));
  return createStringError(
      "not an ELF file, an archive or LLVM IR; compile the sources with "
      "-fplugin=libPTA.so and give the program that the linker makes");
}

Error InputReader::addArchive(MemoryBufferRef File) {
  std::shared_ptr<object::Archive> Archive;
  if (Error Failure = object::Archive::create(File).moveInto(Archive))
    return Failure;
  Result.Buffers.push_back(Archive); // It owns the members of a thin archive.
  size_t NumBefore = Loose.Units.size();
  Error Malformed = Error::success();
  for (const auto &Member : Archive->children(Malformed))
    if (Error Failure = addMember(Member, File.getBufferIdentifier()))
      return joinErrors(std::move(Failure), std::move(Malformed));
  std::ranges::move(drop_begin(Loose.Units, NumBefore),
                    std::back_inserter(Archived));
  Loose.Units.resize(NumBefore);
  return Malformed;
}

Error InputReader::addMember(const object::Archive::Child &Member,
                             StringRef ArchivePath) {
  Expected<MemoryBufferRef> Contents = Member.getMemoryBufferRef();
  if (!Contents)
    return Contents.takeError();
  StringRef Name = Contents->getBufferIdentifier();
  auto Path =
      std::make_shared<std::string>((ArchivePath + "(" + Name + ")").str());
  Result.Buffers.push_back(Path);
  MemoryBufferRef File(Contents->getBuffer(), *Path);
  if (identify_magic(File.getBuffer()) == file_magic::bitcode)
    return inFile(Name, addModules(readBitcode(File, /*OnlyReachable=*/false)));
  // Linkers, too, pass over members that are not objects.
  return isELF(File) ? inFile(Name, addBinary(File)) : Error::success();
}

Error InputReader::addModules(Expected<std::vector<LinkInput>> Modules) {
  if (!Modules)
    return Modules.takeError();
  for (LinkInput &Each : *Modules) {
    moveAll(Loose.Units, Each.Images.front().Units);
    moveAll(Result.Buffers, Each.Buffers);
    moveAll(Result.Notes, Each.Notes);
  }
  return Error::success();
}

Error InputReader::addBinary(MemoryBufferRef Contents) {
  Expected<Binary> File = readBinary(Contents);
  if (!File)
    return File.takeError();
  if (File->IsDebugFile)
    return createStringError("this is a separate debug file; give the "
                             "executable or library that it belongs to");
  if (File->Symbols.Form == Image::Loose)
    return addObject(std::move(*File));

  bool IsExecutable = File->Symbols.Form == Image::Executable;
  if (IsExecutable && !Linked.empty() &&
      Linked.front().Symbols.Form == Image::Executable)
    return createStringError("a program has one executable, and " +
                             Twine(Linked.front().Symbols.Path) +
                             " is one too");
  Linked.insert(IsExecutable ? Linked.begin() : Linked.end(), std::move(*File));
  return Error::success();
}

void InputReader::noteNoFacts(const Binary &File) {
  if (!WhyNoFacts.empty() || File.Symbols.IsDependency)
    return;
  WhyNoFacts = File.Symbols.Path + ": no facts: ";
  if (!File.DebugLink.empty())
    WhyNoFacts += "it was stripped, and its debug file " +
                  File.DebugLink.str() +
                  " is missing, is from another build, or was compiled "
                  "without -fplugin=libPTA.so (see --debug-dir)";
  else if (!File.HasSymbolTable)
    WhyNoFacts += "it was stripped; give the unstripped file, compiled with "
                  "-fplugin=libPTA.so, or name the folder of its debug file "
                  "with --debug-dir";
  else
    WhyNoFacts += "compile it with -fplugin=libPTA.so, and do not strip its "
                  "debug sections";
}

Error InputReader::addObject(Binary Object) {
  moveAll(Result.Buffers, Object.Buffers);
  Expected<std::vector<Unit>> Units = decodeUnits(Object.Facts.value_or(""));
  if (!Units)
    return Units.takeError();
  if (Units->empty()) {
    noteNoFacts(Object);
    Loose.HasUnseenObjects = true;
    Result.Unseen.push_back({UnseenCode::Object, Object.Symbols.Path});
    for (const PlacedSymbol &Placed : Object.Symbols.SymbolTable)
      if (Placed.Binding == PlacedSymbol::Global)
        Loose.UnseenDefinitions.push_back(Placed.Name);
    return Error::success();
  }

  moveAll(Loose.Units, *Units);
  // Assembly or `ld -r` may have put code without facts into the object.
  Loose.Path = Loose.Path.empty() ? Object.Symbols.Path : "the objects given";
  uint64_t Base = NextAddress;
  for (PlacedSymbol Placed : Object.Symbols.SymbolTable) {
    Placed.Address += Base;
    NextAddress = std::max(NextAddress, Placed.Address + Placed.Size);
    Loose.SymbolTable.push_back(Placed);
  }
  return Error::success();
}

Error InputReader::addImage(Binary File) {
  Image &Symbols = File.Symbols;
  Symbols.IsRuntime = Symbols.IsDependency && !Symbols.Exports.empty() &&
                      isRuntimeLibrary(sys::path::filename(Symbols.Path),
                                       Symbols.Exports.front().Version);
  if (!Symbols.IsRuntime)
    if (Error Failure = addDebugFile(File, Options.DebugFolders))
      return Failure;
  if (Error Failure =
          decodeUnits(File.Facts.value_or("")).moveInto(Symbols.Units))
    return Failure;

  if (Symbols.Units.empty()) {
    noteNoFacts(File);
    if (!Symbols.IsRuntime)
      Result.Unseen.push_back({Symbols.Form == Image::Executable
                                   ? UnseenCode::Object
                                   : UnseenCode::SharedLibrary,
                               Symbols.Path});
  } else if (!File.HasSymbolTable) {
    Symbols.HasUnseenObjects = true;
    Result.Unseen.push_back(
        {UnseenCode::Object,
         "any part of " + Symbols.Path + ", which has no symbol table"});
  }
  moveAll(Result.Buffers, File.Buffers);
  Result.Images.push_back(std::move(Symbols));
  return Error::success();
}

static bool definesFunction(const Image &File) {
  return any_of(File.Units, [](const Unit &Facts) {
    return any_of(Facts.Symbols, [](const Symbol &Global) {
      return Global.Form == Symbol::Function && Global.isDefined();
    });
  });
}

/// What comes after the last facts can interpose on nothing that has them. It
/// only shows which weak references are met, and what an opened library finds.
static void dropIdleExports(MutableArrayRef<Image> Images) {
  DenseSet<StringRef> Wanted;
  for (const Image &File : Images)
    if (!File.Units.empty())
      for (const DynamicSymbol &Import : File.Imports)
        if (Import.IsWeak || !File.LocalScope.empty())
          Wanted.insert(Import.Name);
  for (Image &File : reverse(Images)) {
    if (!File.Units.empty())
      break;
    erase_if(File.Exports, [&](const DynamicSymbol &Export) {
      return !Wanted.contains(Export.Name);
    });
  }
}

Expected<LinkInput> InputReader::finish() {
  LoadedProgram Loaded = loadLibraries(std::move(Linked));
  for (Binary &File : Loaded.Files) {
    std::string Path = File.Symbols.Path;
    if (Error Failure = addImage(std::move(File)))
      return inFile(Path, std::move(Failure));
  }
  for (std::string &Name : Loaded.Missing)
    Result.Unseen.push_back({UnseenCode::MissingLibrary, std::move(Name)});

  std::vector<Image> &Images = Result.Images;
  bool HasExecutable = !Images.empty() && Images[0].Form == Image::Executable;
  Loose.NumArchivedUnits = Archived.size();
  moveAll(Loose.Units, Archived);
  if (!Loose.Units.empty() || Loose.HasUnseenObjects) {
    for (Image &File : Images)
      for (uint32_t &Index : File.LocalScope)
        Index += Index >= uint32_t(HasExecutable);
    Images.insert(Images.begin() + HasExecutable, std::move(Loose));
  }
  if (none_of(Images, [](const Image &File) {
        return !File.IsDependency && definesFunction(File);
      }))
    return createStringError(WhyNoFacts.empty()
                                 ? Twine("the input defines no function")
                                 : Twine(WhyNoFacts));

  dropIdleExports(Images);
  return std::move(Result);
}

Expected<LinkInput> pta::readInputs(ArrayRef<std::string> Paths,
                                    const InputOptions &Options) {
  InputReader Reader(Options, Paths.size() == 1);
  for (const std::string &Path : Paths)
    if (Error Failure = Reader.addPath(Path))
      return Failure;
  return Reader.finish();
}
