//===- Loader.cpp - Finds shared libraries as ld.so does ------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The order is that of ld.so(8): DT_RPATH of the file and of those that loaded
/// it, unless it has DT_RUNPATH; LD_LIBRARY_PATH; DT_RUNPATH; the folders from
/// which ldconfig makes its cache; the default folders. Nothing is ever run.
//===----------------------------------------------------------------------===//

#include "Loader.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/LineIterator.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/Triple.h"
#include <deque>
#include <glob.h>

using namespace llvm;
using namespace pta;

using Folders = std::vector<std::string>;

static void readLoaderConfiguration(StringRef Path, Folders &Out,
                                    unsigned Depth = 0) {
  constexpr unsigned MaxIncludeDepth = 8;
  auto File = MemoryBuffer::getFile(Path);
  if (!File || Depth > MaxIncludeDepth)
    return;
  for (line_iterator Next(**File); !Next.is_at_end(); ++Next) {
    StringRef Line = Next->split('#').first.trim();
    if (Line.starts_with("/"))
      Out.push_back(Line.str());
    if (!Line.consume_front("include"))
      continue;
    SmallString<128> Pattern = Line.trim();
    if (sys::path::is_relative(Pattern))
      Pattern = (sys::path::parent_path(Path) + "/" + Pattern).str();
    glob_t Matches = {};
    if (glob(Pattern.c_str(), 0, nullptr, &Matches) == 0)
      for (const char *Included : ArrayRef(Matches.gl_pathv, Matches.gl_pathc))
        readLoaderConfiguration(Included, Out, Depth + 1);
    globfree(&Matches);
  }
}

static std::string platform() {
  return Triple(sys::getProcessTriple()).getArchName().str();
}

static std::string libraryFolder() {
  std::string Multiarch = "lib/" + platform() + "-linux-gnu";
  return sys::fs::is_directory("/usr/" + Multiarch) ? Multiarch : "lib64";
}

static Folders systemFolders() {
  Folders Result;
  readLoaderConfiguration("/etc/ld.so.conf", Result);
  for (const std::string &Folder : {libraryFolder(), std::string("lib")}) {
    Result.push_back("/" + Folder);
    Result.push_back("/usr/" + Folder);
  }
  return Result;
}

/// The kernel resolves links in an executable's path; ld.so leaves a library's.
static std::string originOf(const Binary &File) {
  SmallString<256> Path;
  if (File.Symbols.Form != Image::Executable ||
      sys::fs::real_path(File.Symbols.Path, Path))
    Path = File.Symbols.Path;
  StringRef Folder = sys::path::parent_path(Path);
  return Folder.empty() ? "." : Folder.str();
}

static std::string expandTokens(StringRef Text, const Binary &Owner) {
  std::string Result;
  auto Takes = [&](StringRef Token) {
    return Text.consume_front("$" + Token.str()) ||
           Text.consume_front("${" + Token.str() + "}");
  };
  while (!Text.empty()) {
    if (Text[0] == '$' && Takes("ORIGIN")) {
      Result += originOf(Owner);
    } else if (Text[0] == '$' && Takes("LIB")) {
      Result += libraryFolder();
    } else if (Text[0] == '$' && Takes("PLATFORM")) {
      Result += platform();
    } else {
      Result += Text[0];
      Text = Text.drop_front();
    }
  }
  return Result;
}

/// An empty entry of a search path is the current folder.
static void addFolders(StringRef SearchPath, const Binary &Owner,
                       Folders &Out) {
  if (!SearchPath.empty())
    for (StringRef Entry : split(SearchPath, ':'))
      Out.push_back(Entry.empty() ? "." : expandTokens(Entry, Owner));
}

namespace {

class Loader {
public:
  explicit Loader(std::vector<Binary> Files) {
    for (Binary &File : Files)
      Given.emplace_back(std::move(File));
  }

  LoadedProgram run();

private:
  struct Loaded {
    Binary File;
    const Loaded *Parent;
    std::vector<uint32_t> Needs = {};
  };
  /// An index into Files, if the library was found.
  using Found = std::optional<uint32_t>;

  uint32_t add(Binary File, const Loaded *Parent);
  Found loadNeeded(StringRef Name, const Loaded &Asker);
  Found search(StringRef Name, const Loaded &Asker);
  Found takeGiven(function_ref<bool(const Binary &)> Matches,
                  const Loaded &Asker);
  Found tryPath(const std::string &Path, const Loaded &Asker);
  std::vector<uint32_t> scopeOf(uint32_t Opened) const;
  Folders searchPathOf(const Loaded &Asker) const;

  std::vector<std::optional<Binary>> Given;
  std::deque<Loaded> Files;
  StringMap<Found> Names;
  std::vector<std::string> Missing;
  Folders System;
};

} // namespace

uint32_t Loader::add(Binary File, const Loaded *Parent) {
  if (!File.SOName.empty())
    Names.try_emplace(File.SOName, Files.size());
  Files.push_back({std::move(File), Parent});
  return Files.size() - 1;
}

Loader::Found Loader::takeGiven(function_ref<bool(const Binary &)> Matches,
                                const Loaded &Asker) {
  for (std::optional<Binary> &File : Given)
    if (File && Matches(*File))
      return add(*std::exchange(File, std::nullopt), &Asker);
  return std::nullopt;
}

Loader::Found Loader::tryPath(const std::string &Path, const Loaded &Asker) {
  if (!sys::fs::is_regular_file(Path))
    return std::nullopt;
  auto IsThisFile = [&](const Binary &File) {
    return sys::fs::equivalent(File.Symbols.Path, Path);
  };
  for (auto [Index, Old] : enumerate(Files))
    if (IsThisFile(Old.File))
      return Index;
  if (Found Index = takeGiven(IsThisFile, Asker))
    return Index;

  // A file that cannot be read is passed over, and ends up as a missing
  // library.
  auto Buffer = expectedToOptional(mapFile(Path));
  auto File = Buffer ? expectedToOptional(readBinary(**Buffer)) : std::nullopt;
  if (!File || File->Architecture != Asker.File.Architecture ||
      !File->HasSections || File->Symbols.Form != Image::SharedLibrary)
    return std::nullopt;
  File->Symbols.IsDependency = true;
  File->Buffers.push_back(std::move(*Buffer));
  return add(std::move(*File), &Asker);
}

Folders Loader::searchPathOf(const Loaded &Asker) const {
  Folders Result;
  if (!Asker.File.RunPath)
    for (const Loaded *Link = &Asker; Link; Link = Link->Parent)
      if (Link->File.RPath && !Link->File.RunPath)
        addFolders(*Link->File.RPath, Link->File, Result);
  if (auto FromEnvironment = sys::Process::GetEnv("LD_LIBRARY_PATH")) {
    std::replace(FromEnvironment->begin(), FromEnvironment->end(), ';', ':');
    addFolders(*FromEnvironment, Files.front().File, Result);
  }
  if (Asker.File.RunPath)
    addFolders(*Asker.File.RunPath, Asker.File, Result);
  append_range(Result, System);
  return Result;
}

Loader::Found Loader::search(StringRef Name, const Loaded &Asker) {
  auto HasName = [&](const Binary &File) {
    return File.SOName == Name ||
           sys::path::filename(File.Symbols.Path) == sys::path::filename(Name);
  };
  if (Found Index = takeGiven(HasName, Asker))
    return Index;
  // A library that was given earlier stands in too.
  for (auto [Index, Old] : enumerate(Files))
    if (!Old.File.Symbols.IsDependency && HasName(Old.File))
      return Index;
  if (Name.contains('/'))
    return tryPath(expandTokens(Name, Asker.File), Asker);
  if (System.empty())
    System = systemFolders();
  for (const std::string &Folder : searchPathOf(Asker))
    if (Found Index = tryPath((Folder + "/" + Name).str(), Asker))
      return Index;
  return std::nullopt;
}

Loader::Found Loader::loadNeeded(StringRef Name, const Loaded &Asker) {
  if (auto Known = Names.find(Name); Known != Names.end())
    return Known->second;
  Found Index = search(Name, Asker);
  if (!Index)
    Missing.push_back(Name.str());
  return Names[Name] = Index;
}

std::vector<uint32_t> Loader::scopeOf(uint32_t Opened) const {
  SetVector<uint32_t, std::vector<uint32_t>> Scope;
  Scope.insert(Opened);
  for (size_t Next = 0; Next != Scope.size(); ++Next)
    Scope.set_union(Files[Scope[Next]].Needs);
  return Scope.takeVector();
}

LoadedProgram Loader::run() {
  size_t NumVisited = 0;
  for (std::optional<Binary> &File : Given) {
    if (!File)
      continue;
    // The executable's DT_RPATH also serves what it opens at run time.
    const Loaded *Parent = Files.empty() ? nullptr : &Files.front();
    uint32_t First = add(*std::exchange(File, std::nullopt), Parent);
    for (; NumVisited != Files.size(); ++NumVisited)
      for (StringRef Name : Files[NumVisited].File.Needed)
        if (Found Index = loadNeeded(Name, Files[NumVisited]))
          Files[NumVisited].Needs.push_back(*Index);
    if (Files[First].File.Symbols.Form == Image::Executable)
      continue;
    std::vector<uint32_t> Scope = scopeOf(First);
    for (Loaded &Each : drop_begin(Files, First))
      Each.File.Symbols.LocalScope = Scope;
  }
  LoadedProgram Result = {{}, std::move(Missing)};
  for (Loaded &Each : Files)
    Result.Files.push_back(std::move(Each.File));
  return Result;
}

LoadedProgram pta::loadLibraries(std::vector<Binary> Given) {
  return Loader(std::move(Given)).run();
}
