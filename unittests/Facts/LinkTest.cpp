//===- LinkTest.cpp - Linking follows the linker and the loader -----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "pta/Facts/Encoding.h"
#include "pta/Facts/Program.h"
#include "llvm/Support/StringSaver.h"
#include <gmock/gmock.h>

using namespace llvm;
using namespace pta;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

namespace {

using Names = std::vector<std::string>;
using enum Symbol::LinkageKind;

/// A unit whose symbols are declared as they are named.
struct UnitSpec : Unit {
  UnitSpec() { Storage = std::make_shared<BumpPtrAllocator>(); }

  SymbolId id(StringRef Name) {
    for (SymbolId Id : Symbols.ids())
      if (Symbols[Id].Name == Name)
        return Id;
    return Symbols.add({.Name = Name});
  }

  UnitSpec &define(StringRef Name, Symbol::LinkageKind Linkage,
                   const Body &Contents, Symbol::Kind Form, uint32_t Flags) {
    SmallVector<char> Bytes;
    encodeBody(Contents, Bytes);
    Symbols[id(Name)] = {.Name = Name,
                         .Form = Form,
                         .Linkage = Linkage,
                         .Flags = Flags,
                         .EncodedBody = StringSaver(*Storage).save(
                             StringRef(Bytes.data(), Bytes.size()))};
    return *this;
  }

  UnitSpec &function(StringRef Name, Symbol::LinkageKind Linkage,
                     std::vector<StringRef> Callees = {}, uint32_t Flags = 0) {
    Body Contents;
    for (StringRef Callee : Callees)
      Contents.Calls.push_back({.Callee = id(Callee)});
    return define(Name, Linkage, Contents, Symbol::Function, Flags);
  }

  UnitSpec &variable(StringRef Name, Symbol::LinkageKind Linkage,
                     StringRef Target, uint32_t Flags = 0) {
    Body Contents;
    Contents.Pointees.push_back({0, id(Target), 4});
    return define(Name, Linkage, Contents, Symbol::Variable, Flags);
  }

  UnitSpec &alias(StringRef Name, StringRef Target, int32_t Addend = 0) {
    Symbol Alias = {.Name = Name,
                    .Form = Symbol::Alias,
                    .Linkage = Strong,
                    .Target = id(Target),
                    .Addend = Addend};
    Symbols[id(Name)] = Alias;
    return *this;
  }

  UnitSpec &with(StringRef Name, auto Change) {
    Change(Symbols[id(Name)]);
    return *this;
  }
};

Expected<Program> tryLink(std::vector<Image> Images, LinkOptions Options = {}) {
  return Program::link({std::move(Images), {}}, Options);
}
Program linkImages(std::vector<Image> Images, LinkOptions Options = {}) {
  return cantFail(tryLink(std::move(Images), Options));
}
Program linkUnits(std::vector<Unit> Units, LinkOptions Options = {}) {
  return linkImages({Image{std::move(Units)}}, Options);
}

const Symbol &named(const Program &P, StringRef Name) {
  auto Found = find_if(P.Symbols, [&](auto &S) { return S.Name == Name; });
  EXPECT_NE(Found, P.Symbols.end()) << Name.str();
  return Found == P.Symbols.end() ? P.Symbols.front() : *Found;
}
const Body &bodyOf(const Program &P, StringRef Name) {
  return P.body(SymbolId(&named(P, Name) - P.Symbols.data()));
}
Names callees(const Program &P, StringRef Name) {
  Names Result;
  for (const Call &Site : bodyOf(P, Name).Calls)
    Result.push_back(P.Symbols[Site.Callee].Name.str());
  return Result;
}
Names flagged(const Program &P, Symbol::Flag Flag) {
  Names Result;
  for (const Symbol &Global : P.Symbols)
    if (Global.is(Flag))
      Result.push_back(Global.Name.str());
  sort(Result);
  return Result;
}
Names roots(const Program &P, RootKind Kind) {
  Names Result;
  for (Root Entry : P.Roots)
    if (Entry.Kind == Kind)
      Result.push_back(P.Symbols[Entry.Symbol].Name.str());
  sort(Result);
  return Result;
}

TEST(LinkTest, StrongBeatsWeakAndTheFirstWeakWins) {
  Program P = linkUnits(
      {UnitSpec().function("f", Weak, {"a"}).function("g", Weak, {"a"}),
       UnitSpec().function("f", Strong, {"b"}).function("g", Weak, {"b"})});
  EXPECT_THAT(callees(P, "f"), ElementsAre("b"));
  EXPECT_THAT(callees(P, "g"), ElementsAre("a"));
  EXPECT_EQ(P.Symbols[Program::External].Name, "<external>");
}

TEST(LinkTest, GlobalsKeepTheirNamesAndLocalsGetFreeSuffixes) {
  Program P =
      linkUnits({UnitSpec().function("f", Local).function("a", Strong, {"f"}),
                 UnitSpec().function("f", Local).function("b", Strong, {"f"}),
                 UnitSpec().function("f", Strong).function("f.2", Local)});
  EXPECT_THAT(callees(P, "a"), ElementsAre("f.1"));
  EXPECT_THAT(callees(P, "b"), ElementsAre("f.3"));
  EXPECT_EQ(P.originOf(P.lookup("f")).UnitIndex, 2u);
}

TEST(LinkTest, AvailableCopiesYieldToTheRealDefinition) {
  UnitSpec Copies;
  Copies.function("seen", Available, {"copy"})
      .function("unseen", Available, {"copy"})
      .variable("vtable", Available, "method", Symbol::VTable);
  Program P = linkUnits({Copies, UnitSpec().function("seen", Weak, {"real"})});
  EXPECT_THAT(callees(P, "seen"), ElementsAre("real"));
  EXPECT_FALSE(named(P, "unseen").isDefined());
  EXPECT_THAT(callees(P, "unseen"), IsEmpty());
  EXPECT_EQ(bodyOf(P, "vtable").Pointees.size(), 1u);

  // The executable asks for no `seen`, so every call of it was inlined.
  Program Linked = linkImages({{.Units = {Copies},
                                .Form = Image::Executable,
                                .Imports = {{"unseen"}}}});
  EXPECT_THAT(callees(Linked, "seen"), ElementsAre("copy"));
  EXPECT_FALSE(named(Linked, "unseen").isDefined());
}

TEST(LinkTest, AliasesAddUpAndDisappear) {
  Program P = linkUnits({UnitSpec().variable("p", Strong, "outer"),
                         UnitSpec()
                             .variable("table", Local, "f")
                             .alias("inner", "table", 8)
                             .alias("outer", "inner", 16)});
  EXPECT_EQ(P.Symbols[P.lookup("outer")].Name, "table");
  EXPECT_TRUE(bodyOf(P, "p").Pointees.at(0) ==
              (Pointee{0, P.lookup("outer"), 28}));
}

TEST(LinkTest, AnAliasKeepsTheWeakDefinitionThatLost) {
  Program P =
      linkUnits({UnitSpec().function("f", Weak, {"a"}).alias("old", "f"),
                 UnitSpec()
                     .function("f", Strong, {"b"})
                     .function("main", Strong, {"f", "old"})});
  EXPECT_THAT(callees(P, "main"), ElementsAre("f", "f.1"));
  EXPECT_THAT(callees(P, "f.1"), ElementsAre("a"));
}

TEST(LinkTest, RejectsCyclicAliasesAndMixedPointerSizes) {
  EXPECT_THAT(toString(tryLink({{{UnitSpec().alias("a", "b").alias("b", "a")}}})
                           .takeError()),
              HasSubstr("in terms of itself"));
  Unit Narrow;
  Narrow.PointerSize = 4;
  EXPECT_THAT(toString(tryLink({{{Unit(), Narrow}}}).takeError()),
              HasSubstr("32-bit pointers"));
}

TEST(LinkTest, OnlyWhatALibraryLooksUpIsInterposed) {
  Program P =
      linkImages({{.Units = {UnitSpec()
                                 .function("open", Strong)
                                 .function("bound", Strong)
                                 .function("hidden", Strong)
                                 .function("main", Strong, {"api"})},
                   .Form = Image::Executable,
                   .Exports = {{"open"}, {"bound"}, {"hidden"}},
                   .Imports = {{"api"}}},
                  {.Units = {UnitSpec()
                                 .function("open", Strong)
                                 .function("bound", Strong)
                                 .function("hidden", Strong, {}, Symbol::Hidden)
                                 .function("near", Strong, {"open"}),
                             UnitSpec().function("api", Strong,
                                                 {"open", "bound", "hidden"})},
                   .Form = Image::SharedLibrary,
                   .IsDependency = true,
                   .Exports = {{"open"}, {"bound"}, {"api"}},
                   .Imports = {{"open"}}}});
  EXPECT_THAT(callees(P, "api"), ElementsAre("open", "bound.1", "hidden.1"));
  EXPECT_THAT(callees(P, "near"), ElementsAre("open", "open.1"));
  EXPECT_THAT(
      flagged(P, Symbol::Exported),
      ElementsAre("api", "bound", "bound.1", "hidden", "open", "open.1"));
}

TEST(LinkTest, SyntheticSymbolsAreSharedByAllImages) {
  auto ImageOf = [](StringRef Name) {
    return Image{{UnitSpec()
                      .variable("thrown", Weak, "x", Symbol::Synthetic)
                      .variable(Name, Strong, "thrown")},
                 Image::SharedLibrary};
  };
  Program P = linkImages({ImageOf("a"), ImageOf("b")});
  EXPECT_TRUE(bodyOf(P, "a").Pointees == bodyOf(P, "b").Pointees);
  EXPECT_THAT(flagged(P, Symbol::Synthetic), ElementsAre("thrown"));
  EXPECT_THAT(P.Roots, IsEmpty());
}

TEST(LinkTest, SectionBoundsStandForEveryEntry) {
  auto Entry = [](uint32_t Size) {
    return UnitSpec().variable("e", Local, "f").with("e", [&](Symbol &S) {
      S.SectionName = "steps";
      S.Size = Size;
    });
  };
  Program P = linkUnits({Entry(32), Entry(48),
                         UnitSpec()
                             .variable("p", Strong, "__start_steps")
                             .variable("q", Strong, "__stop_other")});
  EXPECT_EQ(named(P, "__start_steps").Form, Symbol::Section);
  EXPECT_EQ(named(P, "__start_steps").Size, 16u);
  EXPECT_EQ(bodyOf(P, "__start_steps").Pointees.size(), 2u);
  EXPECT_FALSE(named(P, "__stop_other").isDefined());
}

TEST(LinkTest, AnIFuncsResolverIsARoot) {
  Program P =
      linkUnits({UnitSpec()
                     .function("choose", Local)
                     .alias("f", "choose")
                     .with("f", [](Symbol &S) { S.Form = Symbol::IFunc; })});
  EXPECT_EQ(P.Symbols[named(P, "f").Target].Name, "choose");
  EXPECT_THAT(roots(P, RootKind::Initializer), ElementsAre("choose"));
}

TEST(LinkTest, CastsAnywhereForgetSourceTypes) {
  auto Typed = [](uint64_t Type) {
    return [=](Symbol &S) { S.Type.Source = SourceType(Type); };
  };
  UnitSpec Definer, User;
  Definer.FromSource = User.FromSource = true;
  for (StringRef Name : {"kept", "cast", "misdeclared", "vague", "untyped"})
    Definer.function(Name, Strong).with(Name, Typed(0x0101));
  Definer.function("punned", Strong).with("punned", Typed(0x0302));
  Definer.function("similar", Strong).with("similar", Typed(0x0303));
  User.with("kept", Typed(0x0101)).with("misdeclared", Typed(0x0401));
  User.with("vague", Typed(0x0001)).with("untyped", Typed(0));
  User.with("cast", Typed(0x0101));
  User.with("cast", [](Symbol &S) { S.Flags = Symbol::AddressCast; });
  User.CastTypes = {SourceType(0x0300), SourceType(0x0302)};

  for (const Program &P :
       {linkUnits({Definer, User}), linkUnits({User, Definer})}) {
    EXPECT_EQ(named(P, "kept").Type.Source, SourceType(0x0101));
    EXPECT_EQ(named(P, "similar").Type.Source, SourceType(0x0303));
    for (StringRef Name : {"cast", "misdeclared", "vague", "untyped", "punned"})
      EXPECT_EQ(named(P, Name).Type.Source, SourceType::Unknown) << Name.str();
  }
  EXPECT_EQ(named(linkUnits({Definer, Unit()}), "kept").Type.Source,
            SourceType::Unknown);
}

TEST(LinkTest, AnAliasIsDeclaredWithItsTargetsType) {
  auto TypeIfDeclaredAs = [](SourceType Declared) {
    UnitSpec Definer, User;
    Definer.FromSource = User.FromSource = true;
    Definer.function("f", Strong).alias("other", "f");
    Definer.with("f", [](Symbol &S) { S.Type.Source = SourceType(0x0101); });
    User.with("other", [&](Symbol &S) { S.Type.Source = Declared; });
    return named(linkUnits({Definer, User}), "f").Type.Source;
  };
  EXPECT_EQ(TypeIfDeclaredAs(SourceType(0x0101)), SourceType(0x0101));
  EXPECT_EQ(TypeIfDeclaredAs(SourceType(0x0001)), SourceType::Unknown);
}

TEST(LinkTest, RecordsMergeByLayoutAndKnownNames) {
  auto With = [](uint64_t Name, bool Used) {
    Unit Facts;
    Facts.FromSource = true;
    Facts.Records.add({Name, 42, 8, MemberId(0), 1, Used});
    Facts.Members.add({.Named = Used, .Parent = RecordId(0), .Size = 8});
    return Facts;
  };
  Program P = linkUnits({With(1, false), With(2, false), With(1, true)});
  ASSERT_EQ(P.Records.size(), 2u);
  EXPECT_TRUE(P.Records.front().Punnable && P.Members.front().Named);
  EXPECT_FALSE(P.Records.back().Punnable || P.Members.back().Named);
  EXPECT_EQ(linkUnits({With(1, false), With(2, false), Unit()}).Records.size(),
            1u);
}

TEST(LinkTest, FindsRoots) {
  UnitSpec Library;
  Library.function("api", Strong)
      .function("secret", Strong, {}, Symbol::Hidden)
      .function("_ZN2ns3runEPc", Local)
      .variable("table", Weak, "secret");
  Program Alone = linkUnits({Library});
  EXPECT_THAT(roots(Alone, RootKind::Export), ElementsAre("api", "table"));
  EXPECT_THAT(Alone.Notes, ElementsAre(HasSubstr("no main")));

  UnitSpec Main = UnitSpec().function("main", Strong);
  for (const char *Pattern :
       {"ns::run", "ns::run(char*)", "ns::*", "_ZN2ns*"}) {
    Program P = linkUnits({Library, Main}, {false, {Pattern}});
    EXPECT_THAT(roots(P, RootKind::User), ElementsAre("_ZN2ns3runEPc"));
    EXPECT_EQ(P.Roots.size(), 2u);
  }
  EXPECT_THAT(toString(tryLink({{{Main}}}, {false, {"mian"}}).takeError()),
              HasSubstr("'mian' matches no function"));
}

TEST(LinkTest, LibrariesWithoutFactsUseWhatTheyImport) {
  UnitSpec Facts;
  Facts.function("_Znwm", Strong)
      .function("_ZnwmPv", Weak)
      .function("hook", Strong);
  EXPECT_THAT(flagged(linkUnits({Facts}), Symbol::UsedByName),
              ElementsAre("_Znwm"));
  Program P = linkImages(
      {{.Units = {Facts}, .Form = Image::Executable, .Exports = {{"hook"}}},
       {.Units = {}, .Form = Image::SharedLibrary, .Imports = {{"hook"}}}});
  EXPECT_THAT(flagged(P, Symbol::UsedByName), ElementsAre("hook"));
}

TEST(LinkTest, ChecksFactsAgainstTheSymbolTable) {
  Image File = {{UnitSpec()
                     .function("main", Strong, {"hook", "renamed"})
                     .function("hook", Weak, {"fallback"})
                     .function("fallback", Local)},
                Image::Executable,
                "app"};
  auto Place = [&](StringRef Name, PlacedSymbol::BindingKind Binding) {
    File.SymbolTable.push_back({Name, PlacedSymbol::Code, Binding, false,
                                16 * File.SymbolTable.size(), 16});
  };
  Place("main", PlacedSymbol::Global);
  Place("hook", PlacedSymbol::Weak);
  Place("fallback.cold.1", PlacedSymbol::Local);
  Place("_start", PlacedSymbol::Global);
  Place("__udivmodti4", PlacedSymbol::Local);
  File.SymbolTable.push_back({.Name = "renamed", .Address = 16});
  Program Whole = linkImages({File});
  EXPECT_THAT(Whole.Unseen, IsEmpty());
  EXPECT_THAT(callees(Whole, "main"), ElementsAre("hook", "hook"));

  File.SymbolTable[1].Binding = PlacedSymbol::Global;
  Program Mixed = linkImages({File});
  ASSERT_EQ(Mixed.Unseen.size(), 1u);
  EXPECT_EQ(Mixed.Unseen[0].Name, "hook, renamed in app");
  EXPECT_FALSE(named(Mixed, "hook").isDefined());
  EXPECT_THAT(flagged(Mixed, Symbol::UsedByName), ElementsAre("main"));
}

TEST(LinkTest, FollowsWrappingAsFarAsItIsCertain) {
  Program P = linkUnits({UnitSpec().function("main", Strong, {"sure", "maybe"}),
                         UnitSpec()
                             .function("__wrap_sure", Strong, {"__real_sure"})
                             .function("__wrap_maybe", Strong)});
  EXPECT_THAT(callees(P, "main"),
              ElementsAre("__wrap_sure", "maybe", "__wrap_maybe"));
  EXPECT_THAT(callees(P, "__wrap_sure"), ElementsAre("sure"));
}

TEST(LinkTest, ADamagedBodyIsEmptyAndReported) {
  Program P =
      linkUnits({UnitSpec().function("f", Strong).with("f", [](Symbol &S) {
        S.EncodedBody = "\x01\x04\x7f";
      })});
  EXPECT_TRUE(bodyOf(P, "f") == Body());
  EXPECT_THAT(toString(P.takeError()), HasSubstr("in 'f'"));
}

} // namespace
