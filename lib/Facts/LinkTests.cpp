//===- LinkTests.cpp - Recognises the bodies of tests ---------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// GoogleTest's tests are found by their place in a vtable, and those of Catch2
/// and doctest by the names that their macros make. A mistake here hides the
/// paths through a function from policies, so a method that is merely called
/// `TestBody` is not a test.
//===----------------------------------------------------------------------===//

#include "Linker.h"
#include "llvm/Demangle/Demangle.h"
#include <cstdlib>

using namespace llvm;
using namespace pta;

/// How the macros of Catch2 (three generations) and doctest begin a name.
static constexpr std::string_view Markers[] = {"C_A_T_C_H_", "CATCH2_INTERNAL_",
                                               "DOCTEST_ANON_"};

static bool isMadeByMacro(StringRef Name) {
  return any_of(Markers, [&](std::string_view Marker) {
    return Name.ltrim("~_").starts_with(Marker);
  });
}

/// Whether a macro named the function or its class. A template that is given
/// one of a test's lambdas mentions such a name too.
static bool isMacroTest(StringRef Name) {
  if (none_of(Markers, [&](std::string_view Marker) {
        return std::string_view(Name).find(Marker) != std::string_view::npos;
      }))
    return false;
  std::string Mangled = Name.split('.').first.str();
  ItaniumPartialDemangler Parts;
  if (Parts.partialDemangle(Mangled.c_str()) || !Parts.isFunction())
    return false;
  char *Base = Parts.getFunctionBaseName(nullptr, nullptr);
  char *Scope = Parts.getFunctionDeclContextName(nullptr, nullptr);
  bool Found =
      isMadeByMacro(Base) ||
      isMadeByMacro(StringRef(Scope).split('<').first.rsplit(':').second);
  std::free(Base);
  std::free(Scope);
  return Found;
}

/// What GoogleTest calls to make a fixture, and around a suite.
static bool preparesGoogleTest(StringRef Name) {
  if (Name.starts_with("_ZN7testing"))
    return Name.ends_with("10CreateTestEv");
  return any_of(
      ArrayRef<StringRef>{"14SetUpTestSuiteEv", "17TearDownTestSuiteEv",
                          "13SetUpTestCaseEv", "16TearDownTestCaseEv"},
      [&](StringRef Method) { return Name.ends_with(Method); });
}

/// The virtual functions of testing::Test are two destructors, SetUp, TearDown,
/// TestBody and then \p Last, which cannot be overridden.
static void addFixtureMethods(const Program &Input, SymbolId VTable,
                              SymbolId Last, std::vector<SymbolId> &Tests) {
  ArrayRef<Pointee> Slots = Input.body(VTable).Pointees;
  const Pointee *End = std::ranges::find(Slots, Last, &Pointee::Target);
  if (End == Slots.end())
    return;
  for (const Pointee &Slot : ArrayRef(Slots.begin(), End).take_back(5)) {
    StringRef Name = Input.Symbols[Slot.Target].Name;
    if (Name.starts_with("_ZN7testing4Test") || !Name.starts_with("_Z"))
      continue;
    Tests.push_back(Slot.Target);
    // A thunk `_ZThn8_N...` stands for the method `_ZN...`.
    if (Name.consume_front("_ZTh"))
      for (const Call &Site : Input.body(Slot.Target).Calls)
        if (Site.Form == Call::Direct &&
            Input.Symbols[Site.Callee].Name.ends_with(Name.split('_').second))
          Tests.push_back(Site.Callee);
  }
}

void Linker::findTests() {
  SymbolId LastOfTest = Out.lookup("_ZN7testing4Test5SetupEv");
  bool HasGoogleTest = LastOfTest != SymbolId::None;
  for (SymbolId Id : Out.Symbols.ids()) {
    const Symbol &Global = Out.Symbols[Id];
    if (HasGoogleTest && Global.is(Symbol::VTable))
      addFixtureMethods(Out, Id, LastOfTest, Out.Tests);
    else if (Global.Form == Symbol::Function &&
             (isMacroTest(Global.Name) ||
              (HasGoogleTest &&
               preparesGoogleTest(Global.Name.split('.').first))))
      Out.Tests.push_back(Id);
  }
  erase_if(Out.Tests, [&](SymbolId Id) {
    return Out.Symbols[Id].Form != Symbol::Function ||
           !Out.Symbols[Id].isDefined();
  });
  sort(Out.Tests);
  Out.Tests.erase(std::ranges::unique(Out.Tests).begin(), Out.Tests.end());
}
