//===- DeadCode.cpp - The user's functions that never run -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "pta/Query/DeadCode.h"
#include "pta/Facts/FunctionName.h"
#include "pta/Query/Paths.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace pta;

namespace {

/// From least to most alive.
enum class Use : uint8_t { None, Tests, Production };

struct Candidate {
  /// Without its folder, which units may spell in different ways.
  StringRef File;
  uint32_t Line;
  SymbolId Id;
  Use Used;

  auto place() const { return std::pair(Line, File); }
};

class DeadCodeFinder {
public:
  explicit DeadCodeFinder(const GraphIndex &Index)
      : Index(Index), Input(Index.Input) {}

  DeadCode run();

private:
  std::vector<Candidate> candidates() const;
  void findVirtualFunctions();
  void judgeLine(ArrayRef<Candidate> Line);
  void report(std::vector<SymbolId> Symbols, Use Used);

  const GraphIndex &Index;
  const Program &Input;
  BitVector InVTable;
  DeadCode Result;
};

} // namespace

static bool isSystemHeader(StringRef File) {
  SmallString<128> Normal(File);
  sys::path::remove_dots(Normal, /*remove_dot_dot=*/true);
  StringRef Path = Normal;
  return Path.contains("/usr/include/") ||
         Path.contains("/usr/local/include/") ||
         Path.contains("/include/c++/") ||
         ((Path.contains("/lib/clang/") || Path.contains("/lib/gcc/")) &&
          Path.contains("/include/"));
}

static bool hasCompilersName(StringRef Name) {
  static constexpr StringLiteral Prefixes[] = {
      "_ZT",        "_ZG",     "_GLOBAL__", "__cxx_global_", "__clang_",
      "__tls_init", "__dtor_", "__llvm_",   "__Noop",        "."};
  static constexpr StringLiteral Suffixes[] = {
      ".__await_suspend", ".omp_", ".resume",  ".destroy",
      ".cleanup",         ".cold", ".resolver"};
  StringRef Suffix = Name.substr(Name.find('.'));
  return any_of(Prefixes,
                [&](StringRef Start) { return Name.starts_with(Start); }) ||
         any_of(Suffixes, [&](StringRef End) { return Suffix.contains(End); });
}

/// A default, copy or move constructor, a destructor or an assignment.
static bool isSpecialMember(const FunctionName &Name) {
  if (Name.Parts.size() < 2)
    return false;
  const NamePart &Member = Name.Parts.back();
  const NamePart &Class = *(Name.Parts.end() - 2);
  if (Member.Base.starts_with('~'))
    return true;
  if (!Member.Arguments.empty() ||
      (Member.Base != Class.Base && Member.Base != "operator="))
    return false;
  StringRef Type = StringRef(Member.Parameters).drop_front().drop_back();
  if (Type.empty())
    return true;
  if (!Type.ends_with("&"))
    return false;
  Type = Type.rtrim('&');
  Type.consume_back(" const");
  return Type.ends_with(Class.Base + Class.Arguments);
}

/// The compiler gives all the code of an implicit member one position.
static bool hasOnePosition(const Program &Input, SymbolId Id) {
  const Body &Code = Input.body(Id);
  uint32_t Line = Input.Symbols[Id].Where.Line, Column = 0;
  auto Agrees = [&](const auto &Statement) {
    Position Where = Statement.Where;
    if (!Column)
      Column = Where.Column;
    return !Where.Column || (Where.Line == Line && Where.Column == Column);
  };
  return all_of(Code.Calls, Agrees) && all_of(Code.Constraints, Agrees);
}

static bool isImplicit(const Program &Input, SymbolId Id,
                       const FunctionName &Name) {
  if (Name.Parts.size() < 2)
    return false;
  // Of a closure's members, the user wrote only one.
  StringRef Class = (Name.Parts.end() - 2)->Base;
  if (Class.starts_with("$_") || Class.starts_with("'lambda"))
    return Name.Parts.back().Base != "operator()";
  const Symbol &Function = Input.Symbols[Id];
  bool MayBeInherited =
      Function.Name.contains("CI1") || Function.Name.contains("CI2");
  return Function.Linkage != Symbol::Strong &&
         (MayBeInherited || isSpecialMember(Name)) && hasOnePosition(Input, Id);
}

/// What the symbols of one source function share, besides their line.
static std::string identityOf(const Symbol &Function,
                              const FunctionName &Name) {
  bool IsInstance = any_of(
      Name.Parts, [](const NamePart &Part) { return !Part.Arguments.empty(); });
  std::string Identity = IsInstance ? Name.str(0, 0) : Name.str();
  // With no position, static functions of one name are taken to differ.
  if (Function.Where.File == FileId::None)
    Identity += Function.Name.substr(Function.Name.find('.'));
  return Identity;
}

std::vector<Candidate> DeadCodeFinder::candidates() const {
  std::vector<SymbolId> Tests;
  for (const Root &Entry : Index.Graph.Roots)
    if (Entry.Kind == RootKind::Test)
      Tests.push_back(Entry.Symbol);
  BitVector InProduction =
      Index.reachableFrom(Index.roots(/*WithTests=*/false), Tests);
  BitVector InTests = Index.reachableFrom(Tests);
  for (SymbolId Test : Tests)
    InProduction.set(raw(Test));

  BitVector IsSystem;
  for (StringRef File : Input.Files)
    IsSystem.push_back(isSystemHeader(File));

  std::vector<Candidate> All;
  for (SymbolId Id : drop_begin(Input.Symbols.ids())) {
    const Symbol &Function = Input.Symbols[Id];
    FileId File = Function.Where.File;
    if (Function.Form != Symbol::Function || !Function.isDefined() ||
        Function.Linkage == Symbol::Available ||
        Function.is(Symbol::Synthetic) ||
        (File == FileId::None ? isInStandardLibrary(Function.Name)
                              : IsSystem[raw(File)]) ||
        hasCompilersName(Function.Name))
      continue;
    Use Used = !Index.isReachable(Id)                       ? Use::None
               : InTests[raw(Id)] && !InProduction[raw(Id)] ? Use::Tests
                                                            : Use::Production;
    All.push_back(
        {File == FileId::None ? "" : sys::path::filename(Input.Files[File]),
         Function.Where.Line, Id, Used});
  }
  std::ranges::sort(All, {}, &Candidate::place);
  return All;
}

void DeadCodeFinder::findVirtualFunctions() {
  InVTable.resize(Input.Symbols.size());
  for (SymbolId Id : Input.Symbols.ids())
    if (Input.Symbols[Id].is(Symbol::VTable) && Input.Symbols[Id].isDefined())
      for (const Pointee &Slot : Input.body(Id).Pointees)
        if (Slot.Target != SymbolId::None)
          InVTable.set(raw(Slot.Target));
}

void DeadCodeFinder::report(std::vector<SymbolId> Symbols, Use Used) {
  std::ranges::sort(Symbols, {},
                    [&](SymbolId Id) { return Input.Symbols[Id].Name; });
  bool IsVirtual =
      any_of(Symbols, [&](SymbolId Id) { return InVTable[raw(Id)]; });
  (Used == Use::None ? Result.Unreachable : Result.OnlyInTests)
      .push_back({std::move(Symbols), IsVirtual});
}

/// Demangles only the lines that hold something unused.
void DeadCodeFinder::judgeLine(ArrayRef<Candidate> Line) {
  if (all_of(Line, [](const Candidate &Each) {
        return Each.Used == Use::Production;
      }))
    return;
  struct Group {
    std::vector<SymbolId> Symbols;
    Use Used = Use::None;
    bool IsWritten = false;
  };
  StringMap<Group> Groups;
  for (const Candidate &Each : Line) {
    const Symbol &Function = Input.Symbols[Each.Id];
    FunctionName Name = FunctionName::ofSymbol(Function.Name);
    Group &Same = Groups[identityOf(Function, Name)];
    Same.Symbols.push_back(Each.Id);
    Same.Used = std::max(Same.Used, Each.Used);
    if (Same.Used != Use::Production && !Same.IsWritten)
      Same.IsWritten = !isImplicit(Input, Each.Id, Name);
  }
  for (auto &[Identity, Same] : Groups)
    if (Same.Used != Use::Production && Same.IsWritten)
      report(std::move(Same.Symbols), Same.Used);
}

DeadCode DeadCodeFinder::run() {
  findVirtualFunctions();
  std::vector<Candidate> All = candidates();
  for (ArrayRef<Candidate> Rest = All; !Rest.empty();) {
    ArrayRef<Candidate> Line = Rest.take_while([&](const Candidate &Each) {
      return Each.place() == Rest.front().place();
    });
    judgeLine(Line);
    Rest = Rest.drop_front(Line.size());
  }

  std::vector<SymbolId> Listed;
  for (auto *List : {&Result.Unreachable, &Result.OnlyInTests}) {
    std::ranges::sort(*List, {}, [&](const SourceFunction &Each) {
      const Symbol &First = Input.Symbols[Each.Symbols.front()];
      FileId File = First.Where.File;
      return std::tuple(File == FileId::None ? "" : Input.Files[File],
                        First.Where.Line, First.Name);
    });
    for (const SourceFunction &Each : *List)
      append_range(Listed, Each.Symbols);
  }
  if (!Listed.empty())
    Result.Obstacles = findObstacles(Index, Listed);
  return std::move(Result);
}

Expected<DeadCode> pta::findDeadCode(const GraphIndex &Index) {
  DeadCode Found = DeadCodeFinder(Index).run();
  if (Error Damaged = Index.Input.takeError())
    return Damaged;
  return Found;
}
