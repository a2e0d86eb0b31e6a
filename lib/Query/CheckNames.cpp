//===- CheckNames.cpp - Finds the functions that a rule names -------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Where a name is in doubt, the stricter reading is taken: `from` and `forbid`
/// grow, and `except-through` does not.
//===----------------------------------------------------------------------===//

#include "CheckRule.h"
#include "pta/Query/Names.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace pta;

static void normalize(std::vector<SymbolId> &Functions) {
  sort(Functions);
  Functions.erase(llvm::unique(Functions), Functions.end());
}

static void subtract(std::vector<SymbolId> &From, ArrayRef<SymbolId> Sorted) {
  erase_if(From, [&](SymbolId Id) { return binary_search(Sorted, Id); });
}

/// The headers of glibc rename functions, for _FORTIFY_SOURCE, large files and
/// newer editions of C, so the name in the source may be in no symbol table.
static void addRenamings(const Program &Input, StringRef Name,
                         std::vector<SymbolId> &Found) {
  static constexpr std::pair<StringRef, StringRef> Affixes[] = {
      {"__", "_chk"}, {"", "64"},        {"__", "64_chk"}, {"__", "_2"},
      {"__", "64_2"}, {"__isoc99_", ""}, {"__isoc23_", ""}};
  for (auto [Before, After] : Affixes)
    if (SymbolId Id = Input.lookup((Before + Name + After).str());
        Id != SymbolId::None && Input.Symbols[Id].Form == Symbol::Function &&
        !Input.Symbols[Id].isDefined())
      Found.push_back(Id);
}

/// A graph has no ifuncs, but only what their resolvers choose among.
static void addImplementations(const Program &Input,
                               std::vector<SymbolId> &Found) {
  SetVector<SymbolId> Choosers;
  for (SymbolId Id : Found)
    if (Input.Symbols[Id].Form == Symbol::IFunc &&
        Input.Symbols[Id].Target != SymbolId::None)
      Choosers.insert(Input.Symbols[Id].Target);
  auto Take = [&](SymbolId Id) {
    if (Input.Symbols[Id].Form == Symbol::Function)
      Found.push_back(Id);
    else
      Choosers.insert(Id);
  };
  for (size_t Next = 0; Next != Choosers.size(); ++Next) {
    const Body &Code = Input.body(Choosers[Next]);
    for (const Constraint &Statement : Code.Constraints)
      if (Statement.Op == Constraint::Address)
        Take(Statement.Symbol);
    for (const Pointee &Word : Code.Pointees)
      Take(Word.Target);
    for (const Call &Site : Code.Calls)
      if (Site.Form == Call::Direct)
        Choosers.insert(Site.Callee);
  }
  erase_if(Found, [&](SymbolId Id) {
    return Input.Symbols[Id].Form == Symbol::IFunc;
  });
}

/// That `exec*` matches the program's `execute`, or `system` its `os::system`,
/// does not show that libc's functions are not meant.
static bool mayMeanOutside(const Program &Input, StringRef Name,
                           ArrayRef<SymbolId> Matches) {
  bool IsScoped = Name.contains(':');
  return Matches.empty() ||
         (!IsScoped &&
          Name.split('(').first.find_first_of("*?[") != StringRef::npos) ||
         any_of(Matches, [&](SymbolId Id) {
           const Symbol &Match = Input.Symbols[Id];
           return !Match.isDefined() ||
                  (!IsScoped && Name != Match.Name &&
                   FunctionName::ofSymbol(Match.Name).Parts.size() > 1);
         });
}

/// Whether the C name \p Name is a symbol, or an identifier in a mangled one.
static bool occursInSymbols(const Program &Input, StringRef Name) {
  std::string Mangled = (Twine(Name.size()) + Name).str();
  return Input.lookup(Name) != SymbolId::None ||
         any_of(Input.Symbols, [&](const Symbol &Global) {
           return Global.Name.starts_with(Name) ||
                  std::string_view(Global.Name).find(Mangled) !=
                      std::string_view::npos;
         });
}

/// A library's name is spelled right, so what helps is its kin among the
/// imports, such as `execv` for `execvp`, and no method that looks like it.
static std::string describeUnusedImport(const Program &Input, StringRef Name) {
  constexpr unsigned MaxEdits = 2, MaxNames = 5;
  unsigned Limit = std::min<size_t>(MaxEdits, Name.size() / 3);
  std::vector<std::pair<unsigned, StringRef>> Near;
  for (const Symbol &Global : Input.Symbols)
    if (Global.Form == Symbol::Function && !Global.Name.starts_with("_Z"))
      if (unsigned Edits = Name.edit_distance(Global.Name, true, Limit);
          Edits <= Limit)
        Near.emplace_back(Edits, Global.Name);
  sort(Near);
  return ("'" + Name + "' matches no function" +
          (Near.empty() ? "" : "; the nearest names are ") +
          join(make_second_range(ArrayRef(Near).take_front(MaxNames)), ", "))
      .str();
}

/// Lists of banned functions are long, mostly absent from the program, and
/// shared by rules.
const RuleBinder::Forbidden &RuleBinder::findForbidden(StringRef Name) {
  auto [Entry, New] = Known.try_emplace(Name);
  Forbidden &Found = Entry->second;
  if (!New)
    return Found;
  bool IsOfLibrary = all_of(Name, isIdentifierCharacter) &&
                     !Name.starts_with("_Z") && Libraries.find(Name);
  if (!IsOfLibrary || occursInSymbols(Input, Name))
    Found.Matches = findFunctions(Input, Name);
  addRenamings(Input, Name, Found.Matches);
  addImplementations(Input, Found.Matches);
  Found.MayBeOutside = mayMeanOutside(Input, Name, Found.Matches);
  if (is_contained({"memcpy", "memmove", "memset"}, Name))
    Found.Warning = ("the compiler builds in '" + Name +
                     "', so its calls are seen only with -fno-builtin")
                        .str();
  else if (Found.Matches.empty())
    Found.Warning = IsOfLibrary ? describeUnusedImport(Input, Name)
                                : describeMismatch(Input, Name);
  return Found;
}

Expected<BoundRule> RuleBinder::bind(const Rule &Source) {
  auto Fail = [&](const RuleName &Name, const Twine &Cause) {
    return createStringError(File.Path + ":" + Twine(Name.Line) + ": " + Cause);
  };
  BoundRule Bound{&Source};
  for (const RuleName &Name : Source.Forbid) {
    const Forbidden &Found = findForbidden(Name.Text);
    append_range(Bound.Forbidden, Found.Matches);
    if (Found.MayBeOutside)
      Bound.OutsideNames.push_back(Name.Text);
    if (!Found.Warning.empty())
      Bound.Warnings.push_back({Name.Line, Found.Warning});
  }
  normalize(Bound.Forbidden);

  if (!Source.IncludeTests) {
    Bound.AvoidedTests = Input.Tests;
    for (const Root &Entry : Input.Roots)
      if (Entry.Kind == RootKind::Test)
        Bound.AvoidedTests.push_back(Entry.Symbol);
    normalize(Bound.AvoidedTests);
  }
  Bound.Avoided = Bound.AvoidedTests;
  for (const RuleName &Name : Source.ExceptThrough) {
    std::vector<SymbolId> Matches = findFunctions(Input, Name.Text);
    if (Matches.empty())
      return Fail(Name, describeMismatch(Input, Name.Text));
    append_range(Bound.Avoided, Matches);
  }
  normalize(Bound.Avoided);

  for (const RuleName &Name : Source.From) {
    std::vector<SymbolId> Matches = findFunctions(Input, Name.Text);
    addImplementations(Input, Matches);
    if (Matches.empty())
      return Fail(Name, describeMismatch(Input, Name.Text));
    auto Refuse = [&](StringRef Cause) {
      return Fail(Name, "'" + Name.Text + "' matches only " + Cause);
    };
    if (none_of(Matches,
                [&](SymbolId Id) { return Input.Symbols[Id].isDefined(); }))
      return Refuse("functions without facts, whose calls cannot be seen; "
                    "compile them with -fplugin=libPTA.so");
    subtract(Matches, Bound.AvoidedTests);
    if (Matches.empty())
      return Refuse("tests; add 'include-tests: true'");
    subtract(Matches, Bound.Avoided);
    if (Matches.empty())
      return Refuse("functions of 'except-through'");
    append_range(Bound.From, Matches);
  }
  normalize(Bound.From);

  // A path ends at a forbidden function, and so does not go through it.
  subtract(Bound.Avoided, Bound.Forbidden);
  return Bound;
}
