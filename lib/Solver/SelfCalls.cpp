//===- SelfCalls.cpp - Calls through an object's own function pointer -----===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// `p->function(p->data)` is a virtual call made by hand, as in
/// `std::function`, completion handlers and most callbacks of C. Each object
/// that `p` may be is looked at alone, and a target gets only what comes from
/// the objects that hold it. Otherwise every closure's code would get every
/// other's data.
//===----------------------------------------------------------------------===//

#include "PointsToSolver.h"

using namespace llvm;
using namespace pta;

/// Finds the one chain of statements that computes \p Value from \p Self.
static bool findRoute(const Body &Code, VarId Self, VarId Value,
                      SmallVectorImpl<const Constraint *> &Steps) {
  constexpr size_t MaxSteps = 6;
  while (Value != Self) {
    const Constraint *Step = find_singleton<const Constraint>(
        Code.Constraints, [&](const Constraint &Statement, bool) {
          bool Defines =
              Statement.Op != Constraint::Store && Statement.Value == Value;
          return Defines ? &Statement : nullptr;
        });
    if (!Step || Steps.size() == MaxSteps ||
        (Step->Op != Constraint::Move && Step->Op != Constraint::Load))
      return false;
    Steps.push_back(Step);
    Value = Step->At.Base;
  }
  return true;
}

bool PointsToSolver::addSelfCall(UseId Id) {
  constexpr size_t MaxBodySize = 2000;
  const Instance &In = Instances[Uses[Id].Caller];
  const Call &Site = *Uses[Id].Site;
  SelfCall New{Id};
  if (In.Code->Constraints.size() > MaxBodySize ||
      !findRoute(*In.Code, Site.Self, Site.Pointer, New.ToCallee))
    return false;
  for (auto [Index, Passed] : enumerate(In.Code->argumentsOf(Site)))
    if (Route Steps;
        Passed.FromSelf && findRoute(*In.Code, Site.Self, Passed.Value, Steps))
      New.ToArguments.emplace_back(Index, Steps);
  SelfCalls.push_back(std::move(New));
  watch(In.node(Site.Self), NewSelves, SelfCalls.size() - 1);
  return true;
}

NodeId PointsToSolver::replay(UseId Id, const Route &Steps, NodeId Self) {
  const Instance &In = Instances[Uses[Id].Caller];
  for (const Constraint *Next : reverse(Steps)) {
    NodeId Value = Graph.addNodes();
    because(In, Step::of(*Next, In.Function), Value);
    Heap.access(Next->Op == Constraint::Load ? Memory::Load : Memory::Move,
                Value, Self, Next->At);
    Self = Value;
  }
  return Self;
}

void PointsToSolver::noticeSelves(uint32_t Index, SetId Added) {
  constexpr unsigned MaxApart = 2048;
  auto AddGroup = [&] {
    NodeId Group = Graph.addNodes();
    Selves.emplace_back(Index, Group);
    watch(replay(SelfCalls[Index].Use, SelfCalls[Index].ToCallee, Group),
          NewOwnCallees, Selves.size() - 1);
    return Group;
  };
  NodeId Source = watched();
  SelfCall &Routes = SelfCalls[Index];
  Routes.NumSelves += Sets.size(Added);
  if (Routes.NumSelves <= MaxApart)
    return Sets.forEach(Added, [&](uint32_t Self) {
      Graph.pass(Source, AddGroup(), Sets.singleton(Self));
    });
  if (Routes.Rest == NodeId::None)
    Routes.Rest = AddGroup();
  Graph.pass(Source, Routes.Rest, Added);
}

void PointsToSolver::noticeOwnCallees(uint32_t Index, SetId Added) {
  NodeId Group = Selves[Index].second;
  const SelfCall &Routes = SelfCalls[Selves[Index].first];
  CallUse Use = Uses[Routes.Use];
  forEachCallee(Routes.Use, Added, [&](SymbolId Callee) {
    auto [Entry, New] = Bound.try_emplace(pairKey(Routes.Use, Callee));
    if (New) {
      Entry->second = Graph.addNodes();
      SmallVector<NodeId, 8> Passed =
          argumentsOf(Instances[Use.Caller], *Use.Site);
      for (const auto &[Position, Steps] : Routes.ToArguments)
        Passed[Position] = replay(Routes.Use, Steps, Entry->second);
      call(Use.Caller, *Use.Site, Callee, Passed);
    }
    Graph.link(Group, Entry->second);
  });
}
