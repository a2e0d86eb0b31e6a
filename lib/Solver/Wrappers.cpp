//===- Wrappers.cpp - Functions that are analysed per call ----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Wrappers.h"
#include "pta/Models/Models.h"
#include "llvm/ADT/SmallBitVector.h"

using namespace llvm;
using namespace pta;

static constexpr size_t MaxAllocatorSize = 48, MaxPassThroughSize = 4,
                        MaxForwarderSize = 16, MaxClones = 1024;

bool Wrappers::takeClone(const Call &Site, SymbolId Callee) {
  Kind Role = kindOf(Callee, 0);
  if (Site.Form != Call::Direct && Role != Allocates)
    return false;
  if (Role == Forwards)
    return NumClones[Callee] < MaxClones && ++NumClones[Callee];
  return Role != Ordinary && Site.Result != VarId::None;
}

Wrappers::Kind Wrappers::kindOf(SymbolId Function, unsigned Depth) {
  if (Kinds[Function] != NotKnown)
    return Kinds[Function];
  if (Depth > 4 * MaxDepth)
    return Ordinary;
  Kinds[Function] = Ordinary; // For a call of itself.
  if (Rules.hasBody(Function)) {
    Kind Role = classify(Input.body(Function), Depth);
    return Kinds[Function] =
               Role == Ordinary && forwards(Function, Depth) ? Forwards : Role;
  }
  if (const Model *Known = Rules.modelOf(Function))
    for (const Constraint &Effect :
         Known->bodyFor({}, Input.PointerSize).Constraints)
      if (Effect.Op == Constraint::Heap)
        Kinds[Function] = Allocates;
  return Kinds[Function];
}

/// Whether a small function, with the clones that it calls, moves one pointer
/// that it is given to where another leads.
bool Wrappers::forwards(SymbolId Function, unsigned Depth) {
  const Body &Code = Input.body(Function);
  size_t Size = Code.Constraints.size() + Code.Calls.size();
  if (Size > MaxForwarderSize)
    return false;
  bool Moves = any_of(Code.Constraints, [](const Constraint &Step) {
    return Step.Op == Constraint::Store;
  });
  for (const Call &Site : Code.Calls) {
    if (Site.Form != Call::Direct)
      return false;
    if (kindOf(Site.Callee, Depth + 1) == Forwards) {
      Moves = true;
      Size += Sizes[Site.Callee];
    }
  }
  Sizes[Function] = Size;
  return Moves && Size <= MaxForwarderSize;
}

Wrappers::Kind Wrappers::classify(const Body &Code, unsigned Depth) {
  size_t Size = Code.Constraints.size() + Code.Calls.size();
  if (Code.Result == VarId::None || Size > MaxAllocatorSize)
    return Ordinary;
  SmallBitVector Returned(Code.NumVars);
  auto IsReturned = [&](VarId Id) {
    return Id != VarId::None && Returned[raw(Id)];
  };
  Returned.set(raw(Code.Result));
  for (size_t Before = 0;
       std::exchange(Before, Returned.count()) != Returned.count();)
    for (const Constraint &Step : Code.Constraints)
      if (Step.Op == Constraint::Move && IsReturned(Step.Value))
        Returned.set(raw(Step.At.Base));

  // A pool hands out its old memory too, and a factory fills in what it
  // returns.
  if (any_of(Code.Constraints, [&](const Constraint &Step) {
        return Step.Op == Constraint::Load
                   ? IsReturned(Step.Value)
                   : Step.Op == Constraint::Store &&
                         Step.At.Member != MemberId::None &&
                         IsReturned(Step.At.Base);
      }))
    return Ordinary;
  bool Passes = any_of(Code.Parameters, IsReturned), Fresh = false;
  for (const Call &Site : Code.Calls) {
    bool Named = Site.Form == Call::Direct;
    // A function that hands the memory on to be initialised is a factory.
    if (!IsReturned(Site.Result)) {
      if (Named && Rules.hasBody(Site.Callee) && Site.numArguments() &&
          IsReturned(Code.argumentsOf(Site).front().Value) &&
          Input.Symbols[Site.Callee].Type.ReceiverSize)
        return Ordinary;
      continue;
    }
    Kind Inner = Named ? kindOf(Site.Callee, Depth + 1) : Ordinary;
    Fresh |= Inner == Allocates;
    Passes |= Inner == PassesArgument;
  }
  if (Fresh)
    return Allocates;
  return Passes && Size <= MaxPassThroughSize ? PassesArgument : Ordinary;
}
