//===- ProgramRelations.cpp - A program's facts as Datalog relations ------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "pta/Relations/ProgramRelations.h"
#include "pta/Facts/FunctionName.h"
#include "pta/Query/GraphIndex.h"
#include "pta/Report/ClassHierarchy.h"
#include "pta/Report/Style.h"
#include "pta/Solver/CallTables.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

using namespace llvm;
using namespace pta;
using datalog::Value;
using Rows = CallTables::Rows;

class ProgramRelations::Sources {
public:
  Sources(const Program &Input, const ModelSet &Models, Solver Solve)
      : Input(Input), Models(Models), Solve(std::move(Solve)) {}

  const CallTables &calls() {
    return Calls ? *Calls : Calls.emplace(tabulateCalls(Input, Models));
  }
  ArrayRef<NamedClass> types() {
    return Types ? *Types : Types.emplace(findClasses(Input));
  }
  Error solve() {
    if (Graph)
      return Error::success();
    Expected<const CallGraph &> Solved = Solve();
    Graph = Solved ? &*Solved : nullptr;
    return Solved.takeError();
  }
  Value idOf(const CallSite &Site) {
    return calls().FirstSite[Site.Caller] + Site.Index;
  }
  /// Pairs each function with its name, and lists the names in \p Spelled.
  Rows findNames(std::vector<std::string> &Spelled) const;

  const Program &Input;
  const CallGraph *Graph = nullptr;

private:
  const ModelSet &Models;
  Solver Solve;
  std::optional<CallTables> Calls;
  std::optional<std::vector<NamedClass>> Types;
};
using Sources = ProgramRelations::Sources;

Rows Sources::findNames(std::vector<std::string> &Spelled) const {
  Rows Result;
  StringMap<Value> Known;
  for (SymbolId Id : Input.Symbols.ids()) {
    if (Input.Symbols[Id].Form != Symbol::Function)
      continue;
    FunctionName Whole = FunctionName::ofSymbol(Input.Symbols[Id].Name);
    std::string Name =
        join(map_range(Whole.Parts, std::mem_fn(&NamePart::Base)), "::");
    auto [Entry, New] = Known.try_emplace(Name, Spelled.size());
    if (New)
      Spelled.push_back(std::move(Name));
    Result.insert(Result.end(), {raw(Id), Entry->second});
  }
  return Result;
}

template <Rows CallTables::*Which> static Rows table(Sources &From) {
  return From.calls().*Which;
}

static Rows names(Sources &From) {
  std::vector<std::string> Spelled;
  return From.findNames(Spelled);
}

static Rows subtypes(Sources &From) {
  Rows Result;
  for (auto [Index, Class] : enumerate(From.types()))
    for (const NamedClass::Base &Base : Class.Bases)
      Result.insert(Result.end(), {Base.Index, Index});
  return Result;
}

static Rows methods(Sources &From) {
  Rows Result;
  for (auto [Index, Class] : enumerate(From.types()))
    for (SymbolId Method : Class.Methods)
      Result.insert(Result.end(), {Index, raw(Method)});
  return Result;
}

static Rows edges(Sources &From) {
  Rows Result;
  for (const CallSite &Site : From.Graph->Sites)
    for (const Target &Edge : From.Graph->targetsOf(Site))
      Result.insert(Result.end(), {From.idOf(Site), raw(Edge.Callee)});
  return Result;
}

template <auto Wanted> static Rows sites(Sources &From) {
  Rows Result;
  for (const CallSite &Site : From.Graph->Sites)
    if (std::invoke(Wanted, Site))
      Result.push_back(From.idOf(Site));
  return Result;
}

static Rows reachable(Sources &From) {
  GraphIndex Index(From.Input, *From.Graph);
  Rows Result;
  for (SymbolId Id : From.Input.Symbols.ids())
    if (Index.isReachable(Id))
      Result.push_back(raw(Id));
  return Result;
}

namespace {
struct Description {
  StringLiteral Name, Attributes;
  Rows (*Compute)(Sources &);
  bool NeedsGraph = false;
};
} // namespace

static constexpr Description Relations[] = {
    {"entry", "symbol:M", table<&CallTables::Entry>},
    {"defined", "symbol:M", table<&CallTables::Defined>},
    {"name", "function:M name:N", names},
    {"invoke", "caller:M site:I", table<&CallTables::Invoke>},
    {"direct", "site:I callee:M", table<&CallTables::Direct>},
    {"selector", "site:I selector:S", table<&CallTables::Selector>},
    {"dispatch", "selector:S class:C callee:M", table<&CallTables::Dispatch>},
    {"compatible", "selector:S callee:M", table<&CallTables::Compatible>},
    {"takes", "user:M function:M", table<&CallTables::Takes>},
    {"makes", "user:M class:C", table<&CallTables::Makes>},
    {"mentions", "user:M variable:M", table<&CallTables::Mentions>},
    {"needs", "user:M symbol:M", table<&CallTables::Needs>},
    {"leaks", "symbol:M", table<&CallTables::Leaks>},
    {"looksUp", "site:I callee:M user:M", table<&CallTables::LooksUp>},
    {"subtype", "base:T derived:T", subtypes},
    {"method", "type:T function:M", methods},
    {"edge", "site:I callee:M", edges, true},
    {"open", "site:I", sites<&CallSite::isOpen>, true},
    {"coarsened", "site:I", sites<&CallSite::Coarsened>, true},
    {"reachable", "function:M", reachable, true}};

static const Description *find(StringRef Name) {
  const Description *Found =
      std::ranges::find(Relations, Name, &Description::Name);
  return Found == std::end(Relations) ? nullptr : Found;
}

ProgramRelations::ProgramRelations(const Program &Input, const ModelSet &Models,
                                   Solver Solve)
    : From(std::make_unique<Sources>(Input, Models, std::move(Solve))) {}
ProgramRelations::~ProgramRelations() = default;

static std::vector<std::string> siteNames(Sources &From) {
  Styler Text(From.Input, {});
  std::vector<std::string> Names;
  for (auto [Index, Site] : enumerate(From.calls().Sites)) {
    auto [Caller, Where] = Site;
    Names.push_back((From.Input.Symbols[Caller].Name + "#" +
                     Twine(Index - From.calls().FirstSite[Caller]) +
                     Text.at(Where))
                        .str());
  }
  return Names;
}

std::optional<datalog::Domain> ProgramRelations::domain(StringRef Name) {
  const Program &Input = From->Input;
  datalog::Domain Result{Name.str(), 1, {}};
  std::vector<std::string> &Names = Result.Names;
  if (Name == "M") {
    for (const Symbol &Global : Input.Symbols)
      Names.push_back(Global.Name.str());
    Names.emplace_back("<exports>");
  } else if (Name == "N") {
    From->findNames(Names);
  } else if (Name == "I") {
    Names = siteNames(*From);
  } else if (Name == "S") {
    for (size_t Index = 0; Index != From->calls().Selectors.size(); ++Index)
      Names.push_back("selector" + utostr(Index));
  } else if (Name == "C") {
    for (const CallTables::Class &Made : From->calls().Classes)
      Names.push_back(
          (Input.Symbols[Made.VTable].Name + "+" + Twine(Made.AddressPoint))
              .str());
  } else if (Name == "T") {
    for (const NamedClass &Class : From->types())
      Names.push_back(Class.Name);
  } else {
    return std::nullopt;
  }
  for (std::string &Each : Names)
    Each = paint({}, Tone::Plain, Each);
  Result.Size = std::max<Value>(1, Names.size());
  return Result;
}

std::vector<datalog::ProvidedAttribute>
ProgramRelations::attributes(StringRef Name) {
  std::vector<datalog::ProvidedAttribute> Result;
  if (const Description *Found = find(Name))
    for (StringRef Each : split(Found->Attributes, ' '))
      Result.push_back(
          {Each.split(':').first.str(), Each.split(':').second.str()});
  return Result;
}

std::vector<StringRef> ProgramRelations::names() {
  auto All = map_range(Relations, std::mem_fn(&Description::Name));
  return {All.begin(), All.end()};
}

Expected<std::vector<Value>> ProgramRelations::rows(StringRef Name) {
  const Description &Found = *find(Name);
  if (Found.NeedsGraph)
    if (Error Failed = From->solve())
      return Failed;
  Rows Unsorted = Found.Compute(*From), Result;
  if (Error Damaged = From->Input.takeError())
    return Damaged;
  size_t Arity = Found.Attributes.count(':');
  std::vector<ArrayRef<Value>> Each;
  for (size_t At = 0; At != Unsorted.size(); At += Arity)
    Each.emplace_back(&Unsorted[At], Arity);
  std::ranges::sort(Each, std::ranges::lexicographical_compare);
  Each.erase(llvm::unique(Each), Each.end());
  for (ArrayRef<Value> Row : Each)
    append_range(Result, Row);
  return Result;
}

Error ProgramRelations::load(StringRef Name, datalog::RelationId Id,
                             datalog::Engine &Into) {
  Expected<std::vector<Value>> Found = rows(Name);
  return Found ? Into.addRows(Id, *Found) : Found.takeError();
}
