//===- Contexts.cpp - The context policies --------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "pta/Solver/Contexts.h"

using namespace llvm;
using namespace pta;

ContextId ContextPolicy::push(Label Newest, ContextId Rest) {
  auto [Entry, New] = Ids.try_emplace(pairKey(Newest, Rest));
  if (New)
    Entry->second = Contexts.add({Newest, Rest, Contexts[Rest].Depth + 1});
  return Entry->second;
}

ContextId ContextPolicy::truncate(ContextId Whole, uint32_t Depth) {
  if (Contexts[Whole].Depth <= Depth)
    return Whole;
  SmallVector<Label> Kept;
  for (; Kept.size() != Depth; Whole = Contexts[Whole].Rest)
    Kept.push_back(Contexts[Whole].Newest);
  ContextId Result = ContextId::Empty;
  for (Label Each : reverse(Kept))
    Result = push(Each, Result);
  return Result;
}

namespace {

class CallPolicy : public ContextPolicy {
public:
  explicit CallPolicy(uint32_t Depth) : Depth(Depth) {}

  ContextId forCall(Label Site, SymbolId, ContextId Caller) override {
    return push(Site, truncate(Caller, Depth - 1));
  }
  ContextId forHeap(ContextId Allocator) override {
    return truncate(Allocator, Depth - 1);
  }

private:
  uint32_t Depth;
};

/// A function that is no method runs in the context of its caller.
class ReceiverPolicy final : public ContextPolicy {
public:
  ReceiverPolicy(uint32_t Depth, Label Receiver::*Which)
      : Depth(Depth), Which(Which) {}

  bool followsReceivers() const override { return true; }
  ContextId forReceiver(const Receiver &This) override {
    return push(This.*Which, This.MadeIn);
  }
  ContextId forCall(Label, SymbolId, ContextId Caller) override {
    return Caller;
  }
  ContextId forHeap(ContextId Allocator) override {
    return truncate(Allocator, Depth - 1);
  }

private:
  uint32_t Depth;
  Label Receiver::*Which;
};

/// A context spans a chain of chosen functions, which is as long as the layers
/// of a container.
class SelectivePolicy final : public CallPolicy {
public:
  explicit SelectivePolicy(BitVector Chosen)
      : CallPolicy(Depth), Chosen(std::move(Chosen)) {}

  ContextId forCall(Label Site, SymbolId Callee, ContextId Caller) override {
    return Chosen[raw(Callee)] ? CallPolicy::forCall(Site, Callee, Caller)
                               : ContextId::Empty;
  }

private:
  static constexpr uint32_t Depth = 5;

  BitVector Chosen;
};

} // namespace

std::unique_ptr<ContextPolicy> pta::makeCallPolicy(uint32_t Depth) {
  return std::make_unique<CallPolicy>(Depth);
}

std::unique_ptr<ContextPolicy> pta::makeReceiverPolicy(uint32_t Depth,
                                                       Label Receiver::*Which) {
  return std::make_unique<ReceiverPolicy>(Depth, Which);
}

std::unique_ptr<ContextPolicy> pta::makeSelectivePolicy(BitVector Chosen) {
  return std::make_unique<SelectivePolicy>(std::move(Chosen));
}
