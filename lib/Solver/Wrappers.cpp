//===- Wrappers.cpp - Functions that are analysed per call ----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Wrappers.h"
#include "pta/Models/Models.h"
#include "llvm/ADT/SmallBitVector.h"

using namespace llvm;
using namespace pta;

static constexpr size_t MaxAllocatorSize = 48, MaxPassThroughSize = 4;

Wrappers::Kind Wrappers::kindOf(SymbolId Function, unsigned Depth) {
  if (Kinds[Function] != NotKnown)
    return Kinds[Function];
  if (Depth > 4 * MaxDepth)
    return Ordinary;
  Kinds[Function] = Ordinary; // For a call of itself.
  if (Rules.hasBody(Function))
    return Kinds[Function] = classify(Input.body(Function), Depth);
  if (const Model *Known = Rules.modelOf(Function))
    for (const Constraint &Effect :
         Known->bodyFor({}, Input.PointerSize).Constraints)
      if (Effect.Op == Constraint::Heap)
        Kinds[Function] = Allocates;
  return Kinds[Function];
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
    // A call through a pointer that is given a size may be an allocator's.
    Fresh |= Inner == Allocates ||
             (Site.Form == Call::Indirect && Site.Type.Integers &&
              Size <= MaxAllocatorSize / 2);
    Passes |= Inner == PassesArgument;
  }
  if (Fresh)
    return Allocates;
  return Passes && Size <= MaxPassThroughSize ? PassesArgument : Ordinary;
}
