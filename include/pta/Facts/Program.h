//===- Program.h - Units linked into a whole program ----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Linking gives each symbol, record and file one id, and chooses definitions
/// as the linker and the loader do.
//===----------------------------------------------------------------------===//

#ifndef PTA_FACTS_PROGRAM_H
#define PTA_FACTS_PROGRAM_H

#include "pta/Facts/Unit.h"
#include "llvm/Support/Error.h"
#include <memory>
#include <string>

namespace pta {

enum class RootKind : uint8_t { Main, Initializer, Export, Test, User };

struct Root {
  SymbolId Symbol; ///< A function, or a variable that a library exports.
  RootKind Kind;

  /// The runtime gives `main` and the initialisers nothing but text.
  bool getsUnknownArguments() const {
    return Kind != RootKind::Main && Kind != RootKind::Initializer;
  }
};

/// Code that is part of the program but has no facts.
struct UnseenCode {
  enum Kind : uint8_t { Object, SharedLibrary, MissingLibrary };

  Kind Form;
  std::string Name; ///< A path, or some of the functions that it defines.
};

/// A definition in the `.symtab` of an executable or shared library.
struct PlacedSymbol {
  enum Kind : uint8_t { Code, Data, ThreadLocal, Label };
  enum BindingKind : uint8_t { Local, Weak, Global };

  llvm::StringRef Name;
  Kind Form = Code; ///< A label lies in data and has no type.
  BindingKind Binding = Global;
  bool ZeroFilled = false;
  uint64_t Address = 0;
  uint64_t Size = 0;
  llvm::StringRef File = {}; ///< The source of a local symbol, if known.
};

/// A name that the loader finds or looks up.
struct DynamicSymbol {
  llvm::StringRef Name;
  llvm::StringRef Version = {};
  uint64_t Address = 0;
  bool IsWeak = false;
  bool IsOldVersion = false;   ///< `name@version`, and not `name@@version`.
  bool IsFirstVersion = false; ///< Serves the references that have no version.
};

/// An executable or shared library, or the loose objects and IR files. A
/// library without facts has no units.
struct Image {
  enum Kind : uint8_t { Loose, Executable, SharedLibrary };

  std::vector<Unit> Units;
  Kind Form = Loose;
  std::string Path = {};
  bool IsDependency = false; ///< Loaded by another image, and not asked for.
  /// What the loader finds here. Loose images export all that is not hidden.
  std::vector<DynamicSymbol> Exports = {};
  /// What the loader looks up for this image, even if it is defined here too.
  std::vector<DynamicSymbol> Imports = {};
  std::vector<PlacedSymbol> SymbolTable = {};
  std::vector<llvm::StringRef> SourceNames = {}; ///< In the symbol table.
  /// Linking also sets this, if the symbol table shows such objects.
  bool HasUnseenObjects = false;
  /// The strong definitions of loose objects without facts.
  std::vector<llvm::StringRef> UnseenDefinitions = {};
  /// The last of the units, which a linker takes only if it needs them.
  uint32_t NumArchivedUnits = 0;
  bool IsRuntime = false;   ///< A C or C++ runtime library.
  bool MayFoldCode = false; ///< Its linker has `--icf`.
  /// The addresses that the loader calls: the entry point, DT_INIT and DT_FINI.
  std::vector<uint64_t> EntryPoints = {};
  /// Empty unless it is loaded at run time. Then, by index and in the order of
  /// search: the library that is opened, and all that this needs.
  std::vector<uint32_t> LocalScope = {};
};

struct LinkInput {
  std::vector<Image> Images; ///< In the loader's order of search.
  /// Whatever the units point into.
  std::vector<std::shared_ptr<void>> Buffers;
  std::vector<UnseenCode> Unseen = {};
  std::vector<std::string> Notes = {};
  bool UsesEmbeddedFacts = false; ///< See readModule.
};

struct LinkOptions {
  bool Library = false; ///< The exported interface is a root.
  std::vector<std::string> RootPatterns;
  std::vector<std::string> TestPatterns = {};
};

class Program {
public:
  /// Stands for all the code and data that PTA cannot see. Named `<external>`.
  static constexpr SymbolId External = SymbolId(0);

  static llvm::Expected<Program> link(LinkInput Input,
                                      const LinkOptions &Options = {});
  Program(Program &&) noexcept;
  Program &operator=(Program &&) noexcept;
  ~Program();

  /// Names are unique: a second local symbol of one name has a suffix `.N`.
  /// A function's source type is unknown if its address may be cast. There are
  /// no aliases, and a symbol is Available only if its copy is used.
  Table<SymbolId, Symbol> Symbols;
  /// Records are the same if their layouts are and, where every unit has names,
  /// their names too. Otherwise no record has a name.
  Table<RecordId, Record> Records;
  Table<MemberId, Member> Members;
  Table<FileId, llvm::StringRef> Files;
  uint8_t PointerSize = 8;
  bool FromSource = false;       ///< True of every unit.
  bool HasOptimizedCode = false; ///< Some symbol is Symbol::Optimized.

  std::vector<Root> Roots;
  /// What GoogleTest, Catch2 and doctest run as tests, sorted by id. Their
  /// framework calls them, so solvers do not start here. Those that are reached
  /// are in CallGraph::Roots.
  std::vector<SymbolId> Tests;
  /// Leaves out start-up files and the C and C++ runtime libraries.
  std::vector<UnseenCode> Unseen;
  bool IsLinked = false;  ///< A linker has decided what is exported.
  bool IsLibrary = false; ///< Asked for, or there is no `main`.
  /// What the user should be told about how the input was understood.
  std::vector<std::string> Notes;

  /// The symbol of that name that is not local, with aliases resolved, or None.
  SymbolId lookup(llvm::StringRef Name) const;
  /// Null if no unit describes the class.
  const Class *findClass(ClassId Id) const;

  /// Decodes the body on first use, with the program's ids. The reference stays
  /// valid. A damaged body is empty, and is reported by takeError.
  const Body &body(SymbolId Id) const;
  llvm::Error takeError() const;

  /// Which unit defines the symbol, counted over all images, and its id there.
  struct Origin {
    uint32_t UnitIndex;
    SymbolId Id;
  };
  /// An undefined symbol has its first mention, and External has the id None.
  Origin originOf(SymbolId Id) const;
  /// What the symbol of a unit was linked to, with aliases resolved.
  SymbolId resolve(Origin Local) const;

private:
  friend class Linker;
  Program();

  struct Details;
  std::unique_ptr<Details> Linked;
};

} // namespace pta

#endif // PTA_FACTS_PROGRAM_H
