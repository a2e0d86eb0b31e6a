//===- EncodingTest.cpp - Facts survive the trip through bytes ------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "pta/Facts/Encoding.h"
#include "pta/Facts/Assembly.h"
#include "pta/Facts/Program.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/StringSaver.h"
#include "llvm/Support/xxhash.h"
#include <array>
#include <gmock/gmock.h>
#include <random>

using namespace llvm;
using namespace pta;
using testing::HasSubstr;

namespace {

constexpr size_t HeaderSize = 24;

/// Makes valid facts in which every field is sometimes at its default.
class RandomFacts {
public:
  explicit RandomFacts(unsigned Seed) : Engine(Seed) {
    Facts.Storage = std::make_shared<BumpPtrAllocator>();
    Facts.Source = text();
    Facts.PointerSize = flip() ? 4 : 8;
    Facts.FromSource = flip();
    for (unsigned Count = below(4); Count; --Count) {
      Facts.Files.add(text());
      Facts.CastTypes.push_back(SourceType(hash()));
      Facts.Classes.push_back({ClassId(hash()), flip(), flip(), flip()});
      if (flip())
        Facts.Classes.back().Bases.push_back({ClassId(hash()), flip()});
    }
    for (unsigned Count = below(5); Count; --Count)
      addRecord();
    Facts.Symbols.resize(1 + below(200));
    for (Symbol &Global : Facts.Symbols)
      Global = symbol();
  }

  Unit Facts;
  std::vector<Body> Bodies; ///< One for each symbol.

private:
  uint32_t below(size_t Limit) { return Engine() % Limit; }
  bool flip() { return below(2); }
  uint32_t number() { return flip() ? 0 : uint32_t(Engine()) >> below(32); }
  uint64_t hash() { return flip() ? 0 : Engine(); }
  template <typename Id> Id idBelow(size_t Limit) {
    return Limit && flip() ? Id(below(Limit)) : Id::None;
  }
  StringRef save(StringRef Bytes) {
    return StringSaver(*Facts.Storage).save(Bytes);
  }
  StringRef text() {
    std::string Bytes(flip() ? 0 : below(200), 0);
    for (char &Byte : Bytes)
      Byte = char(Engine());
    return save(Bytes);
  }
  Position position() {
    return {idBelow<FileId>(Facts.Files.size()), number(), number()};
  }
  SymbolId anySymbol() { return SymbolId(below(Facts.Symbols.size())); }
  Signature signature() {
    return {uint16_t(1 + below(3)),
            uint16_t(below(2)),
            uint16_t(below(2)),
            Signature::ResultKind(below(4)),
            flip(),
            number(),
            number(),
            SourceType(hash())};
  }

  void addRecord() {
    RecordId Id = RecordId(Facts.Records.size());
    Facts.Records.add({hash(), hash(), number(), MemberId(Facts.Members.size()),
                       below(4), flip()});
    for (uint32_t Index : seq(Facts.Records[Id].NumMembers)) {
      RecordId Type = idBelow<RecordId>(raw(Id));
      Member::Kind Single = Type != RecordId::None
                                ? Member::Aggregate
                                : std::array{Member::Scalar, Member::Pointer,
                                             Member::Storage}[below(3)];
      Facts.Members.add({flip() ? Single : Member::Array, flip(), Id, Type,
                         Index * 8, number(), 1 + below(8)});
    }
  }

  Body body() {
    Body Result;
    Result.NumVars = 1 + below(300);
    auto Var = [&] { return VarId(below(Result.NumVars)); };
    auto VarOrNone = [&] { return idBelow<VarId>(Result.NumVars); };
    Result.Result = VarOrNone();
    Result.VarArgs = VarOrNone();
    for (uint32_t Index : seq(below(4))) {
      Result.Parameters.push_back(VarOrNone());
      Path At = {Var(),
                 idBelow<MemberId>(Facts.Members.size()),
                 int32_t(number()),
                 number(),
                 flip(),
                 Path::Intent(below(Path::LastIntent + 1)),
                 flip()};
      Result.Constraints.push_back(
          {Constraint::Kind(below(Constraint::LastKind + 1)), Var(), At,
           anySymbol(), idBelow<RecordId>(Facts.Records.size()), number(),
           position()});
      Result.Calls.push_back(
          {.Form = Call::Kind(below(Call::LastKind + 1)),
           .ConstructsBase = flip(),
           .LooksUpKnownName = flip(),
           .Callee = anySymbol(),
           .Pointer = VarOrNone(),
           .NonVirtual = VarOrNone(),
           .Self = VarOrNone(),
           .Slot = int32_t(number()),
           .Declarer = ClassId(hash()),
           .Receiver = ClassId(hash()),
           .Type = signature(),
           .FirstArgument = uint32_t(Result.Arguments.size()),
           .Result = VarOrNone(),
           .Where = position()});
      Call &Site = Result.Calls.back();
      Site.ReceiverArgument = below(Site.numArguments());
      for (uint32_t Left = Site.numArguments(); Left; --Left)
        Result.Arguments.push_back({VarOrNone(), number(), flip()});
      Result.Pointees.push_back({Index * 8, anySymbol(), int32_t(number())});
      Result.AddressPoints.push_back({number(), ClassId(hash())});
    }
    return Result;
  }

  Symbol symbol() {
    SmallVector<char> Bytes;
    encodeBody(Bodies.emplace_back(body()), Bytes);
    return {text(),
            flip() ? Symbol::Function : Symbol::Variable,
            Symbol::LinkageKind(below(Symbol::LastLinkage + 1)),
            number(),
            flip() ? signature() : Signature(),
            idBelow<RecordId>(Facts.Records.size()),
            number(),
            idBelow<SymbolId>(Facts.Symbols.size()),
            int32_t(number()),
            text(),
            position(),
            save({Bytes.data(), Bytes.size()})};
  }

  std::mt19937_64 Engine;
};

auto contentsOf(const Unit &U) {
  return std::tie(U.Source, U.PointerSize, U.FromSource, U.Files, U.Records,
                  U.Members, U.Symbols, U.Classes, U.CastTypes);
}

/// Makes the length and the checksum fit the changed tables.
void reseal(std::string &Blob) {
  StringRef Tables = StringRef(Blob).substr(HeaderSize);
  support::endian::write64le(&Blob[8], Tables.size());
  support::endian::write64le(&Blob[16], xxh3_64bits(Tables));
}

std::string errorOf(StringRef Bytes) {
  return toString(decodeUnits(Bytes).takeError());
}

TEST(EncodingTest, UnitsAndBodiesRoundTrip) {
  for (unsigned Seed : seq(200u)) {
    RandomFacts Input(Seed);
    std::string Blob = encodeUnit(Input.Facts);
    std::vector<Unit> Units = cantFail(decodeUnits(Blob));
    ASSERT_EQ(Units.size(), 1u);
    EXPECT_TRUE(contentsOf(Units[0]) == contentsOf(Input.Facts)) << Seed;
    for (auto [Global, Original] : zip_equal(Units[0].Symbols, Input.Bodies))
      EXPECT_TRUE(cantFail(decodeBody(Global.EncodedBody, Units[0])) ==
                  Original)
          << Seed;
  }
}

TEST(EncodingTest, ReadsManyPaddedBlobsInOrder) {
  std::string Section;
  std::vector<std::string> Blobs;
  // Enough for threads to be used.
  while (Section.size() < 4 << 20) {
    Blobs.push_back(encodeUnit(RandomFacts(Blobs.size()).Facts));
    Section += Blobs.back() + std::string(Blobs.size() % 5, '\0');
  }
  std::vector<Unit> Units = cantFail(decodeUnits(Section));
  ASSERT_EQ(Units.size(), Blobs.size());
  for (auto [Facts, Blob] : zip_equal(Units, Blobs))
    EXPECT_TRUE(encodeUnit(Facts) == Blob);
}

TEST(EncodingTest, SkipsUnknownTables) {
  RandomFacts Input(1);
  std::string Blob = encodeUnit(Input.Facts) + "\x50\x03new";
  reseal(Blob);
  EXPECT_TRUE(contentsOf(cantFail(decodeUnits(Blob)).front()) ==
              contentsOf(Input.Facts));
}

TEST(EncodingTest, RejectsNewerVersions) {
  std::string Blob = encodeUnit(Unit());
  ++Blob[4];
  EXPECT_THAT(errorOf(Blob), HasSubstr("use a newer PTA"));
}

TEST(EncodingTest, NoticesEveryTruncationAndFlippedBit) {
  Unit Facts;
  Facts.Symbols.add({.Name = "main", .Linkage = Symbol::Strong});
  std::string Blob = encodeUnit(Facts);
  for (size_t Size : seq<size_t>(1, Blob.size()))
    EXPECT_THAT(errorOf(Blob.substr(0, Size)), HasSubstr("cut short"));
  for (size_t Bit : seq(Blob.size() * 8)) {
    std::string Damaged = Blob;
    Damaged[Bit / 8] ^= 1 << Bit % 8;
    EXPECT_NE(errorOf(Damaged), "") << Bit;
  }
}

TEST(EncodingTest, RejectsBrokenInvariants) {
  auto ErrorAfter = [](auto Break) {
    Unit Facts;
    Facts.Records.add({.Size = 8, .NumMembers = 1});
    Facts.Members.add({.Parent = RecordId(0), .Size = 8});
    Facts.Symbols.add({.Name = "f", .Linkage = Symbol::Strong});
    Break(Facts);
    return errorOf(encodeUnit(Facts));
  };
  EXPECT_EQ(ErrorAfter([](Unit &) {}), "");
  EXPECT_THAT(ErrorAfter([](Unit &U) { U.Members.back().Type = RecordId(0); }),
              HasSubstr("does not precede"));
  EXPECT_THAT(
      ErrorAfter([](Unit &U) { U.Members.back().Form = Member::Array; }),
      HasSubstr("no size"));
  EXPECT_THAT(ErrorAfter([](Unit &U) { U.Records.back().NumMembers = 2; }),
              HasSubstr("out of range"));
  EXPECT_THAT(ErrorAfter([](Unit &U) { U.Records.back().NumMembers = 0; }),
              HasSubstr("belongs to no record"));
  EXPECT_THAT(
      ErrorAfter([](Unit &U) { U.Symbols.back().Record = RecordId(1); }),
      HasSubstr("id is out of range"));
  EXPECT_THAT(
      ErrorAfter([](Unit &U) { U.Symbols.back().Form = Symbol::Alias; }),
      HasSubstr("no target"));
  EXPECT_THAT(ErrorAfter([](Unit &U) { U.PointerSize = 0; }),
              HasSubstr("size of a pointer"));
}

/// Damage behind a good checksum is rejected, or yields ids that are in range.
TEST(EncodingTest, WhatIsAcceptedIsSafeToUse) {
  unsigned NumRejected = 0, NumAccepted = 0;
  for (unsigned Seed : seq(2000u)) {
    std::string Blob = encodeUnit(RandomFacts(Seed % 50).Facts);
    std::mt19937 Engine(Seed);
    for (unsigned Count = 1 + Seed % 4; Count; --Count)
      Blob[HeaderSize + Engine() % (Blob.size() - HeaderSize)] = char(Engine());
    reseal(Blob);
    auto Units = expectedToOptional(decodeUnits(Blob));
    LinkInput Input;
    if (Units)
      Input.Images.push_back({std::move(*Units)});
    auto Linked = expectedToOptional(Program::link(std::move(Input)));
    ++(Units && Linked ? NumAccepted : NumRejected);
    if (!Linked)
      continue;
    for (SymbolId Id : Linked->Symbols.ids()) {
      const Body &Contents = Linked->body(Id);
      for (const Constraint &Statement : Contents.Constraints)
        ASSERT_LT(raw(Statement.Value), Contents.NumVars);
      for (const Call &Site : Contents.Calls)
        ASSERT_LE(Site.FirstArgument + Site.numArguments(),
                  Contents.Arguments.size());
      for (const Pointee &Word : Contents.Pointees)
        ASSERT_LT(raw(Word.Target), Linked->Symbols.size());
    }
    consumeError(Linked->takeError());
  }
  EXPECT_GT(NumRejected, 100u);
  EXPECT_GT(NumAccepted, 100u);
}

TEST(AssemblyTest, BlobsRoundTripBesideTheUsersAssembly) {
  std::string First = encodeUnit(RandomFacts(1).Facts);
  std::string Second = "\\\"\n.popsection\n\x01"
                       "7";
  std::string Text = "nop\n" + toAssembly(First) + "ret\n" + toAssembly(Second);
  EXPECT_TRUE(cantFail(fromAssembly(Text)) == First + Second);
  EXPECT_EQ(withoutFacts(Text), "nop\nret\n");
  EXPECT_EQ(cantFail(fromAssembly("nop\n")), "");
}

TEST(AssemblyTest, RejectsABlobThatIsCutShort) {
  std::string Text = toAssembly("\x01\x02");
  for (size_t Size : seq(Text.find('\n') + 1, Text.size()))
    EXPECT_THAT(toString(fromAssembly(Text.substr(0, Size)).takeError()),
                HasSubstr("damaged"));
}

} // namespace
