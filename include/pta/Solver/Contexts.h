//===- Contexts.h - When a function is analysed more than once ------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// A context is a short list of labels, newest first, and a function has an
/// instance for each context that it is called in. A policy chooses the
/// contexts (Smaragdakis, Bravenboer and Lhotak 2011). There are finitely many
/// labels, and each policy bounds its lists, so recursion ends.
//===----------------------------------------------------------------------===//

#ifndef PTA_______INCLUDE_PTA_SOLVER_CONTEXTS_H
#define PTA_______INCLUDE_PTA_SOLVER_CONTEXTS_H

#include "pta/Facts/Ids.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/DenseMap.h"
#include <memory>

namespace pta {

/// A call, an allocation or a class.
enum class Label : uint32_t { None = ~0U - 2 };
enum class ContextId : uint32_t { Empty };

/// The object that a method is called on.
struct Receiver {
  Label Site = Label::None, Class = Label::None;
  ContextId MadeIn = ContextId::Empty;
};

class ContextPolicy {
public:
  virtual ~ContextPolicy() = default;

  /// Whether a method gets its context from each receiver, and not its caller.
  virtual bool followsReceivers() const { return false; }
  virtual ContextId forReceiver(const Receiver &) { return ContextId::Empty; }
  virtual ContextId forCall(Label Site, SymbolId Callee, ContextId Caller) = 0;
  /// What tells apart the objects that one site allocates.
  virtual ContextId forHeap(ContextId Allocator) = 0;

protected:
  ContextId push(Label Newest, ContextId Rest);
  /// Keeps the newest \p Depth labels.
  ContextId truncate(ContextId Whole, uint32_t Depth);

private:
  struct Context {
    Label Newest = Label::None;
    ContextId Rest = ContextId::Empty;
    uint32_t Depth = 0;
  };

  Table<ContextId, Context> Contexts{Context()};
  llvm::DenseMap<uint64_t, ContextId> Ids;
};

/// The last \p Depth calls, receivers' allocation sites or receivers' classes.
std::unique_ptr<ContextPolicy> makeCallPolicy(uint32_t Depth);
std::unique_ptr<ContextPolicy> makeReceiverPolicy(uint32_t Depth,
                                                  Label Receiver::*Which);
/// Call sites, for the \p Chosen functions only.
std::unique_ptr<ContextPolicy> makeSelectivePolicy(llvm::BitVector Chosen);

} // namespace pta

#endif // PTA_______INCLUDE_PTA_SOLVER_CONTEXTS_H
