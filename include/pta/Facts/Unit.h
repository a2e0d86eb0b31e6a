//===- Unit.h - The facts of one translation unit -------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Facts describe the program, and no tier or model. Bodies stay encoded until
/// they are needed, because most are duplicates or unreachable.
//===----------------------------------------------------------------------===//

#ifndef PTA_FACTS_UNIT_H
#define PTA_FACTS_UNIT_H

#include "pta/Facts/Body.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Allocator.h"
#include <memory>

namespace pta {

struct Member {
  enum Kind : uint8_t {
    Scalar, ///< A number.
    Pointer,
    Aggregate, ///< A record.
    Array,     ///< Of records if Type is set, else of scalars.
    Storage,   ///< A union, or padding: bytes with no type of their own.
    LastKind = Storage
  };

  Kind Form = Scalar;
  bool Named = false; ///< Some Path names it. Base classes never are.
  RecordId Parent = RecordId::None;
  RecordId Type = RecordId::None;
  uint32_t Offset = 0;
  uint32_t Size = 0;        ///< 0 for an array that may run on past the record.
  uint32_t ElementSize = 0; ///< Of an array's innermost element, else Size.

  bool operator==(const Member &) const = default;
};

/// The records that a record contains come before it in their table.
struct Record {
  uint64_t Name = 0;   ///< A hash of its name in the source, 0 if unknown.
  uint64_t Layout = 0; ///< A hash of its structure, with no names.
  uint32_t Size = 0;
  MemberId FirstMember = MemberId(0); ///< Members are sorted by offset.
  uint32_t NumMembers = 0;
  /// The program may reach its memory through another record type.
  bool Punnable = false;

  auto members() const {
    return llvm::map_range(
        llvm::seq(raw(FirstMember), raw(FirstMember) + NumMembers),
        [](uint32_t Index) { return MemberId(Index); });
  }
  bool operator==(const Record &) const = default;
};

struct Symbol {
  enum Kind : uint8_t {
    Function,
    Variable,
    Alias,   ///< Stands for `Target + Addend`. Linking removes all uses of it.
    IFunc,   ///< Stands for what the function Target returns.
    Section, ///< Made by linking: stands for each of its body's pointees.
    LastKind = Section
  };
  enum LinkageKind : uint8_t {
    Undefined,
    Local,
    Strong,
    Weak,      ///< Also common, and inline functions and templates.
    Available, ///< A copy of a definition that lies in another object.
    LastLinkage = Available
  };
  enum Flag : uint32_t {
    Hidden = 1 << 0,       ///< Not visible outside its executable or library.
    Constant = 1 << 1,     ///< A variable that is never written.
    VTable = 1 << 2,       ///< A vtable or construction vtable.
    Initializer = 1 << 3,  ///< Runs before or after `main`.
    Coroutine = 1 << 4,    ///< Not yet split.
    AddressCast = 1 << 5,  ///< Its address is cast: source types say nothing.
    Destructor = 1 << 6,   ///< The vtables that it installs do not last.
    Optimized = 1 << 7,    ///< Its address arithmetic ignores fields.
    UsedByName = 1 << 8,   ///< Assembly or other unseen code refers to it.
    MayBeAbsent = 1 << 9,  ///< A weak reference.
    Exported = 1 << 10,    ///< Set by linking: `dlsym` can find it.
    Synthetic = 1 << 11,   ///< Made by PTA, and absent from symbol tables.
    Unextracted = 1 << 12, ///< Defined, but nothing can reach it: no body.
  };

  llvm::StringRef Name;
  Kind Form = Function;
  LinkageKind Linkage = Undefined;
  uint32_t Flags = 0;
  Signature Type = {};              ///< Of a function.
  RecordId Record = RecordId::None; ///< Of a variable, or of its elements.
  uint32_t Size = 0;                ///< Of a variable, 0 if unknown.
  SymbolId Target = SymbolId::None;
  int32_t Addend = 0;
  llvm::StringRef SectionName = {}; ///< Empty unless the source chose one.
  Position Where = {};
  llvm::StringRef EncodedBody = {}; ///< Empty stands for an empty body.

  bool is(Flag Which) const { return Flags & Which; }
  bool isDefined() const { return Linkage != Undefined; }
  bool operator==(const Symbol &) const = default;
};

/// A polymorphic class, as the source declares it.
struct Class {
  struct Base {
    ClassId Id = ClassId::Unknown;
    bool Virtual = false;

    bool operator==(const Base &) const = default;
  };

  ClassId Id = ClassId::Unknown;
  bool Final = false;
  bool Abstract = false;
  bool Standard = false; ///< Belongs to the C++ runtime library.
  llvm::SmallVector<Base, 1> Bases = {}; ///< Direct and polymorphic.

  bool operator==(const Class &) const = default;
};

struct Unit {
  llvm::StringRef Source; ///< The main source file, as the compiler got it.
  uint8_t PointerSize = 8;
  bool FromSource =
      false; ///< The AST gave names to records, types and classes.
  Table<FileId, llvm::StringRef> Files;
  Table<RecordId, Record> Records;
  Table<MemberId, Member> Members;
  Table<SymbolId, Symbol> Symbols;
  std::vector<Class> Classes;
  /// Function types whose pointers are cast or punned in this unit.
  std::vector<SourceType> CastTypes;
  /// Owns the text and bodies that do not lie in the caller's buffer.
  std::shared_ptr<llvm::BumpPtrAllocator> Storage;
};

} // namespace pta

#endif // PTA_FACTS_UNIT_H
