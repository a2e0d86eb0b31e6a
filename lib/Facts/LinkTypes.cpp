//===- LinkTypes.cpp - Merges files, records and classes ------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Linker.h"
#include "llvm/ADT/DenseSet.h"

using namespace llvm;
using namespace pta;

Error Linker::linkTypes() {
  Out.FromSource = !Units.empty();
  for (const LinkedUnit &From : Units) {
    const Unit &First = Units.front().Facts;
    if (From.Facts.PointerSize != First.PointerSize)
      return createStringError(
          "'" + First.Source + "' has " + Twine(First.PointerSize * 8) +
          "-bit pointers but '" + From.Facts.Source + "' has " +
          Twine(From.Facts.PointerSize * 8) + "-bit pointers");
    Out.PointerSize = First.PointerSize;
    Out.FromSource &= From.Facts.FromSource;
  }

  DenseMap<CachedHashStringRef, FileId> Files;
  DenseMap<std::pair<uint64_t, uint64_t>, RecordId> Records;
  for (LinkedUnit &From : Units) {
    From.Files.reserve(From.Facts.Files.size());
    for (StringRef Path : From.Facts.Files) {
      auto [Entry, IsNew] = Files.try_emplace(hashed(Path));
      if (IsNew)
        Entry->second = Out.Files.add(Path);
      From.Files.add(Entry->second);
    }
    linkRecords(From, Records);
    for (const Class &Type : From.Facts.Classes)
      Kept.Classes.try_emplace(keyOf(Type.Id), &Type);
  }
  return Error::success();
}

void Linker::linkRecords(
    LinkedUnit &From,
    DenseMap<std::pair<uint64_t, uint64_t>, RecordId> &Known) {
  From.Records.reserve(From.Facts.Records.size());
  From.Members.resize(From.Facts.Members.size());
  for (Record Copy : From.Facts.Records) {
    if (!Out.FromSource)
      Copy.Name = 0;
    // The shift keeps clear of the keys that DenseMap reserves.
    auto [Entry, IsNew] =
        Known.try_emplace({Copy.Layout >> 1, Copy.Name}, RecordId::None);
    // Hashes are trusted no further than indexing is safe.
    IsNew = IsNew || Out.Records[Entry->second].NumMembers != Copy.NumMembers;
    if (IsNew) {
      Entry->second = Out.Records.add(Copy);
      Out.Records.back().FirstMember = MemberId(Out.Members.size());
    }
    RecordId Id = Entry->second;
    From.Records.add(Id);
    Out.Records[Id].Punnable |= Copy.Punnable;

    for (auto [Own, Merged] :
         zip_equal(Copy.members(), Out.Records[Id].members())) {
      Member Field = From.Facts.Members[Own];
      Field.Parent = Id;
      remap(Field.Type, From.Records);
      if (IsNew)
        Out.Members.add(Field);
      From.Members[Own] = Merged;
      Member &Shared = Out.Members[Merged];
      Shared.Named |= Field.Named;
      // Two units give one member two types, so each is a pun on the other.
      if (Shared.Type != Field.Type)
        for (RecordId Type : {Shared.Type, Field.Type})
          if (Type != RecordId::None)
            Out.Records[Type].Punnable = true;
    }
  }
}

/// A function gets into a pointer of another type only by a cast, or by being
/// declared with that type, and either is noted. So the first cast on its way
/// names the function or its exact type.
void Linker::forgetCastTypes() {
  DenseSet<HashKey> Cast;
  for (const LinkedUnit &From : Units)
    for (SourceType Type : From.Facts.CastTypes)
      Cast.insert(keyOf(Type));

  for (Symbol &Global : Out.Symbols) {
    SourceType &Type = Global.Type.Source;
    if (!Out.FromSource || Global.is(Symbol::AddressCast) ||
        Cast.contains(keyOf(Type)))
      Type = SourceType::Unknown;
  }
}
