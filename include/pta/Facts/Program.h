//===- Program.h - Units linked into a whole program ----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Linking gives each symbol, record and file one id, and chooses definitions as
/// the linker and the loader do.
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
};

/// Code that is part of the program but has no facts.
struct UnseenCode {
  enum Kind : uint8_t { Object, SharedLibrary, MissingLibrary };

  Kind Form;
  std::string Name; ///< A path, or some of the functions that it defines.
};

/// An executable or shared library, or the loose objects and IR files.
struct Image {
  std::vector<Unit> Units;
};

struct LinkInput {
  std::vector<Image> Images; ///< In the loader's order of search.
  /// Whatever the units point into.
  std::vector<std::shared_ptr<void>> Buffers;
};

struct LinkOptions {
  bool Library = false; ///< The exported interface is a root.
  std::vector<std::string> RootPatterns;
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
  /// A function's source type is unknown if its address may be cast.
  Table<SymbolId, Symbol> Symbols;
  /// Records are the same if their layouts are and, where every unit has names,
  /// their names too. Otherwise no record has a name.
  Table<RecordId, Record> Records;
  Table<MemberId, Member> Members;
  Table<FileId, llvm::StringRef> Files;
  uint8_t PointerSize = 8;
  bool FromSource = false; ///< True of every unit.

  std::vector<Root> Roots;
  /// Leaves out start-up files and the C and C++ runtime libraries.
  std::vector<UnseenCode> Unseen;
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
  Origin originOf(SymbolId Id) const;
  /// What the symbol of a unit was linked to, with aliases resolved.
  SymbolId resolve(Origin Local) const;

private:
  Program();

  struct Details;
  std::unique_ptr<Details> Linked;
};

} // namespace pta

#endif // PTA_FACTS_PROGRAM_H
