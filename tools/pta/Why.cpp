//===- Why.cpp - The command pta why --------------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Driver.h"
#include "pta/Query/Names.h"
#include "pta/Report/Inquiry.h"

using namespace llvm;
using namespace pta;

static Expected<ExitStatus> run(ArrayRef<std::string> Operands);

static Question Why("why", "Explain how a call can reach a function", run,
                    "CALLER CALLEE INPUT...");

/// A virtual call may enter a method through a thunk.
static void addThunks(const Program &Input, std::vector<SymbolId> &Callees) {
  std::vector<SymbolId> Thunks;
  for (SymbolId Id : Input.Symbols.ids())
    if (isThunk(Input.Symbols[Id].Name) &&
        any_of(Input.body(Id).Calls, [&](const Call &Site) {
          return binary_search(Callees, Site.Callee);
        }))
      Thunks.push_back(Id);
  append_range(Callees, Thunks);
  sort(Callees);
}

static const CallSite *findOpenSite(const CallGraph &Graph,
                                    ArrayRef<SymbolId> Callers) {
  auto Found = find_if(Graph.Sites, [&](const CallSite &Site) {
    return Site.isOpen() && binary_search(Callers, Site.Caller);
  });
  return Found == Graph.Sites.end() ? nullptr : &*Found;
}

static void writeAbsence(const Styler &Text, const CallGraph &Graph,
                         ArrayRef<SymbolId> Callers, raw_ostream &Out) {
  bool Calls = any_of(Graph.Sites, [&](const CallSite &Site) {
    return binary_search(Callers, Site.Caller);
  });
  Out << "no such edge under " << Graph.Requested.name()
      << (Calls ? "; pta path finds longer chains of calls\n"
                : ": the caller makes no call that a root leads to\n");
  if (const CallSite *Open = findOpenSite(Graph, Callers))
    Out << "the call is unknown because of " << Text.obstacle(*Open) << '\n';
}

static Expected<ExitStatus> run(ArrayRef<std::string> Operands) {
  constexpr size_t MaxPairs = 20;
  Expected<bool> JSON = Why.wantsJSON();
  if (!JSON)
    return JSON.takeError();
  SmallVector<StringRef, 2> Names;
  for (StringRef What : {"a caller", "a callee"})
    if (Error Failed =
            Why.takeOperand(Operands, What).moveInto(Names.emplace_back()))
      return Failed;
  Expected<Analysis &> Result = load(Operands, Extent::Whole);
  if (!Result)
    return Result.takeError();
  const Program &Input = Result->Input;
  std::vector<SymbolId> Callers{Program::External}, Callees;
  if (Names.front() != Input.Symbols[Program::External].Name)
    if (Error Failed = requireFunctions(Input, Names.front()).moveInto(Callers))
      return Failed;
  if (Error Failed = requireFunctions(Input, Names.back()).moveInto(Callees))
    return Failed;
  addThunks(Input, Callees);

  auto IsNamed = [&](SymbolId Caller, SymbolId Callee) {
    return binary_search(Callers, Caller) && binary_search(Callees, Callee);
  };
  DenseSet<uint64_t> Pairs;
  Inquiry Questions;
  Questions.AsksWhy = [&](SymbolId Caller, SymbolId Callee) {
    if (!IsNamed(Caller, Callee))
      return false;
    if (Pairs.size() < MaxPairs || Why.style().Verbose)
      Pairs.insert(pairKey(Caller, Callee));
    return Pairs.contains(pairKey(Caller, Callee));
  };
  Result->Options.Questions = &Questions;
  if (Error Failed = solve(*Result))
    return Failed;
  printNotes(Input);

  const CallGraph &Graph = Result->Graph;
  ArrayRef<Derivation> Found = Questions.Derivations;
  size_t NumEdges = 0;
  for (const CallSite &Site : Graph.Sites)
    for (const Target &Edge : Graph.targetsOf(Site))
      NumEdges += IsNamed(Site.Caller, Edge.Callee);
  bool Truncated = NumEdges > Found.size();
  if (Error Failed = writeOutput([&](raw_ostream &Out) {
        Styler Text(Input, Why.style());
        if (*JSON)
          writeDerivationsAsJSON(Input, Graph, Found, Truncated, Out);
        else if (Found.empty() && !Truncated)
          writeAbsence(Text, Graph, Callers, Out);
        else
          writeDerivations(Text, Graph, Found, Truncated, Out);
      }))
    return Failed;
  printGapCount(*Result);
  return Found.empty() && findOpenSite(Graph, Callers) ? ExitStatus::Unknown
                                                       : ExitStatus::Success;
}
