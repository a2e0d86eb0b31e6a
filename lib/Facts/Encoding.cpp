//===- Encoding.cpp - Units as bytes --------------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The checksum finds accidents. Every id and invariant is checked as well, so
/// that whatever is accepted can be indexed without further checks.
//===----------------------------------------------------------------------===//

#include "pta/Facts/Encoding.h"
#include "Coder.h"
#include "Threads.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/xxhash.h"
#include <array>

using namespace llvm;
using namespace pta;
using namespace pta::coding;

namespace {

constexpr StringLiteral Magic = "PTAf";
constexpr uint32_t FormatVersion = 1;

struct Header {
  char Magic[4];
  support::ulittle32_t Version;
  support::ulittle64_t Length;   ///< Of the tables that follow.
  support::ulittle64_t Checksum; ///< Of the same bytes.

  StringRef tables() const {
    return {reinterpret_cast<const char *>(this + 1), size_t(Length)};
  }
};
static_assert(sizeof(Header) == 24 && alignof(Header) == 1);

/// Readers skip tags that they do not know.
enum Tag : uint8_t {
  UnitTag,
  FilesTag,
  RecordsTag,
  MembersTag,
  SymbolsTag,
  ClassesTag,
  CastTypesTag,
  NumTags
};

void forEachTable(auto &Facts, auto Visit) {
  Visit(UnitTag, Facts);
  Visit(FilesTag, Facts.Files);
  Visit(RecordsTag, Facts.Records);
  Visit(MembersTag, Facts.Members);
  Visit(SymbolsTag, Facts.Symbols);
  Visit(ClassesTag, Facts.Classes);
  Visit(CastTypesTag, Facts.CastTypes);
}

} // namespace

std::string pta::encodeUnit(const Unit &Source) {
  SmallString<0> Tables, Contents;
  forEachTable(Source, [&](Tag Which, const auto &Items) {
    Contents.clear();
    Writer(Contents).write(Items);
    Writer Out(Tables);
    Out.number(Which);
    Out.write(Contents.str());
  });

  Header Head;
  copy(Magic, Head.Magic);
  Head.Version = FormatVersion;
  Head.Length = Tables.size();
  Head.Checksum = xxh3_64bits(Tables.str());
  return (StringRef(reinterpret_cast<char *>(&Head), sizeof(Head)) + Tables)
      .str();
}

static const char *findFault(RecordId Id, const Unit &Facts) {
  const Record &Type = Facts.Records[Id];
  if (uint64_t(raw(Type.FirstMember)) + Type.NumMembers > Facts.Members.size())
    return "a record's members are out of range";
  uint32_t Offset = 0;
  for (MemberId Index : Type.members()) {
    const Member &Field = Facts.Members[Index];
    if (Field.Parent != Id || Field.Offset < Offset)
      return "a member is out of place";
    Offset = Field.Offset;
    if (Field.Type == RecordId::None ? Field.Form == Member::Aggregate
                                     : Field.Type >= Id)
      return "a member's type does not precede its record";
    if (Field.Form == Member::Array && Field.ElementSize == 0)
      return "an array's elements have no size";
  }
  return nullptr;
}

static const char *findFault(const Symbol &Global) {
  if (Global.Form == Symbol::Section)
    return "a symbol's kind is reserved for linking";
  if (Global.Form != Symbol::Alias && Global.Form != Symbol::IFunc)
    return nullptr;
  if (Global.Target == SymbolId::None || !Global.isDefined())
    return "an alias or ifunc has no target";
  return nullptr;
}

static const char *findFault(const Unit &Facts) {
  if (!is_contained({2, 4, 8}, Facts.PointerSize))
    return "the size of a pointer is not 2, 4 or 8";
  uint64_t NumOwned = 0;
  for (RecordId Id : Facts.Records.ids()) {
    if (const char *Fault = findFault(Id, Facts))
      return Fault;
    NumOwned += Facts.Records[Id].NumMembers;
  }
  if (NumOwned != Facts.Members.size())
    return "a member belongs to no record";
  for (const Symbol &Global : Facts.Symbols)
    if (const char *Fault = findFault(Global))
      return Fault;
  return nullptr;
}

/// Returns what is wrong with the blob, or null.
static const char *decodeUnit(const Header &Head, Unit &Facts) {
  if (xxh3_64bits(Head.tables()) != Head.Checksum)
    return "the checksum is wrong";

  std::array<StringRef, NumTags> Tables;
  Reader Directory(Head.tables());
  while (!Directory.atEnd()) {
    uint64_t Which = Directory.number();
    StringRef Contents;
    Directory.read(Contents);
    if (Which < NumTags)
      Tables[Which] = Contents;
  }

  auto SizeOf = [&](Tag Which) { return Reader(Tables[Which]).count(); };
  // An empty record's first member may lie one past the last, and findFault
  // checks the range.
  Limits Ids = {SizeOf(FilesTag), SizeOf(RecordsTag), SizeOf(MembersTag) + 1,
                SizeOf(SymbolsTag)};
  const char *Fault = Directory.failure();
  forEachTable(Facts, [&](Tag Which, auto &Items) {
    if (Fault)
      return;
    Reader In(Tables[Which], Ids);
    In.read(Items);
    Fault = In.failure();
  });
  return Fault ? Fault : findFault(Facts);
}

static Error damaged(size_t Offset, const Twine &Why) {
  return createStringError("the facts at byte " + Twine(Offset) +
                           " are damaged: " + Why);
}

static Expected<std::vector<const Header *>> findBlobs(StringRef Bytes) {
  std::vector<const Header *> Blobs;
  size_t At = 0;
  while ((At = Bytes.find_first_not_of('\0', At)) != StringRef::npos) {
    StringRef Rest = Bytes.substr(At);
    if (!Magic.starts_with(Rest.take_front(Magic.size())))
      return damaged(At, "the magic number is wrong");
    if (Rest.size() < sizeof(Header))
      return damaged(At, "they are cut short");
    const auto *Head = reinterpret_cast<const Header *>(Rest.data());
    if (Head->Version > FormatVersion)
      return createStringError("the facts have format version " +
                               Twine(uint32_t(Head->Version)) +
                               ", but this PTA reads up to version " +
                               Twine(FormatVersion) + "; use a newer PTA");
    if (Head->Version == 0)
      return damaged(At, "the format version is 0");
    if (Head->Length > Rest.size() - sizeof(Header))
      return damaged(At, "they are cut short");
    Blobs.push_back(Head);
    At += sizeof(Header) + Head->Length;
  }
  return Blobs;
}

Expected<std::vector<Unit>> pta::decodeUnits(StringRef Bytes) {
  Expected<std::vector<const Header *>> Blobs = findBlobs(Bytes);
  if (!Blobs)
    return Blobs.takeError();

  std::vector<Unit> Units(Blobs->size());
  std::vector<const char *> Faults(Blobs->size());
  constexpr size_t BytesWorthThreads = 2 << 20;
  forEachIndex(Units.size(), Bytes.size() >= BytesWorthThreads, [&](size_t I) {
    Faults[I] = decodeUnit(*(*Blobs)[I], Units[I]);
  });
  for (auto [Head, Fault] : zip_equal(*Blobs, Faults))
    if (Fault)
      return damaged(Head->Magic - Bytes.data(), Fault);
  return Units;
}
