//===- ModuleGraph.cpp - The call graph of a module -----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "pta/Passes/ModuleGraph.h"
#include "pta/Extract/Extract.h"
#include "pta/Facts/Assembly.h"
#include "pta/Facts/Encoding.h"
#include "pta/Input/Input.h"
#include "pta/Passes/SiteTag.h"
#include "pta/Report/Report.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/IR/Module.h"
#include <unordered_map>

using namespace llvm;

namespace pta {

class ModuleGraphBuilder {
public:
  ModuleGraphBuilder(Module &Source, const ModelSet &Models,
                     const LinkOptions &Linking,
                     const AnalysisOptions &Analysis)
      : Source(Source), Models(Models), Linking(Linking), Analysis(Analysis) {
    for (Function &Caller : Source)
      for (Instruction &Step : instructions(Caller))
        if (auto *Site = dyn_cast<CallBase>(&Step);
            Site && callsThroughPointer(*Site))
          Unanswered.insert(Site);
  }

  Expected<ModuleGraph> build() && {
    if (Error Failure = solve())
      return Failure;
    if (Unanswered.empty() || !UsedEmbeddedFacts)
      return std::move(Result);

    std::string Assembly = Source.getModuleInlineAsm();
    Source.setModuleInlineAsm(withoutFacts(Assembly));
    Error Failure = solve();
    Source.setModuleInlineAsm(Assembly);
    if (Failure)
      return Failure;
    return std::move(Result);
  }

private:
  Error solve();
  Error joinBySiteTag(ArrayRef<Unit> Units);
  void answer(const CallBase &Site, SymbolId Caller, uint32_t Index);

  Module &Source;
  const ModelSet &Models;
  const LinkOptions &Linking;
  const AnalysisOptions &Analysis;
  SetVector<const CallBase *> Unanswered;
  bool UsedEmbeddedFacts = false;
  ModuleGraph Result;
};

/// Analyses the module, and answers the calls that can be joined to the result.
Error ModuleGraphBuilder::solve() {
  std::vector<std::pair<const CallBase *, SiteTag>> Extracted;
  ExtractOptions Options;
  Options.OnCall = [&](CallBase &Site, SymbolId Caller, uint32_t Index) {
    if (Unanswered.contains(&Site))
      Extracted.push_back({&Site, {0, Caller, Index}});
  };
  Expected<LinkInput> Facts = readModule(Source, Options);
  if (!Facts)
    return Facts.takeError();
  UsedEmbeddedFacts = Facts->UsesEmbeddedFacts;
  std::vector<Unit> Units;
  if (UsedEmbeddedFacts)
    Units = Facts->Images.front().Units;

  Expected<Program> Input = Program::link(std::move(*Facts), Linking);
  if (!Input)
    return Input.takeError();
  Expected<CallGraph> Graph = buildCallGraph(*Input, Models, Analysis);
  if (!Graph)
    return Graph.takeError();
  Result.Solutions.emplace_back(
      new ModuleGraph::Solution{std::move(*Input), std::move(*Graph)});

  if (UsedEmbeddedFacts)
    return joinBySiteTag(Units);
  const Program &Linked = Result.Solutions.back()->Input;
  for (auto [Site, Id] : Extracted)
    answer(*Site, Linked.resolve({0, Id.Caller}), Id.Index);
  return Error::success();
}

/// Whether two copies of an inline function number their calls alike. They need
/// not, if they were compiled with different flags.
static bool haveSameCalls(const Body &First, const Body &Second) {
  auto Outline = [](const Call &Site) {
    return std::tuple(Site.Form, Site.Slot, Site.Type.Shape, Site.Where.Line,
                      Site.Where.Column);
  };
  return std::ranges::equal(First.Calls, Second.Calls, {}, Outline, Outline);
}

Error ModuleGraphBuilder::joinBySiteTag(ArrayRef<Unit> Units) {
  // Any number can be a key, and DenseMap reserves two.
  std::unordered_map<uint64_t, uint32_t> UnitByKey;
  constexpr uint32_t Ambiguous = ~0U;
  for (auto [Index, Facts] : enumerate(Units))
    if (auto [Entry, IsNew] = UnitByKey.try_emplace(keyOf(Facts), Index);
        !IsNew)
      Entry->second = Ambiguous;

  const Program &Linked = Result.Solutions.back()->Input;
  for (const CallBase *Site : Unanswered.takeVector()) {
    std::optional<SiteTag> Id = getSiteTag(*Site);
    auto Owner = Id ? UnitByKey.find(Id->UnitKey) : UnitByKey.end();
    if (Owner == UnitByKey.end() || Owner->second == Ambiguous ||
        raw(Id->Caller) >= Units[Owner->second].Symbols.size()) {
      Unanswered.insert(Site);
      continue;
    }
    const Unit &Facts = Units[Owner->second];
    SymbolId Caller = Linked.resolve({Owner->second, Id->Caller});
    const Body &Chosen = Linked.body(Caller);
    bool Joined = Id->Index < Chosen.Calls.size();
    if (Joined && Linked.originOf(Caller).UnitIndex != Owner->second) {
      Expected<Body> Own =
          decodeBody(Facts.Symbols[Id->Caller].EncodedBody, Facts);
      if (!Own)
        return Own.takeError();
      Joined = haveSameCalls(*Own, Chosen);
    }
    if (Joined)
      answer(*Site, Caller, Id->Index);
    else
      Unanswered.insert(Site);
  }
  return Linked.takeError();
}

void ModuleGraphBuilder::answer(const CallBase &Site, SymbolId Caller,
                                uint32_t Index) {
  const ModuleGraph::Solution &From = *Result.Solutions.back();
  if (const CallSite *Found = findSite(From.Graph, Caller, Index))
    Result.Answers[&Site] = {&From, Found};
}

Expected<ModuleGraph> ModuleGraph::build(Module &Source, const ModelSet &Models,
                                         const LinkOptions &Linking,
                                         const AnalysisOptions &Analysis) {
  return ModuleGraphBuilder(Source, Models, Linking, Analysis).build();
}

} // namespace pta
