//===- Resolution.h - What a solver found ---------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Every solver reports in this form, and the call graph is assembled from it.
//===----------------------------------------------------------------------===//

#ifndef PTA_SOLVER_RESOLUTION_H
#define PTA_SOLVER_RESOLUTION_H

#include "pta/Facts/Program.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"

namespace pta {

/// Why a site may call code that PTA cannot name.
enum class OpenReason : uint8_t {
  Complete,       ///< It may not.
  UnseenPointer,  ///< The pointer or the receiver may come from unseen code.
  LibraryClass,   ///< The receiver's vtable lies in a library without facts.
  SymbolLookup,   ///< The pointer may come from `dlsym`.
  InlineAssembly, ///< The assembly may call.
  Unresolved,     ///< Nothing reaches it, unless through a doubtful pun.
  NotAnalyzed,    ///< The tier does not follow pointers.
};

struct Target {
  SymbolId Callee = SymbolId::None;
  /// Evidence for a virtual call: the vtable of a class that reaches it.
  SymbolId VTable = SymbolId::None;
  /// Evidence: the global variable that is the receiver, or the function that
  /// allocates it or that takes the callee's address. None if the tier has
  /// none.
  SymbolId Origin = SymbolId::None;
  Position OriginAt = {};
};

enum class SiteId : uint32_t {};

class Resolution {
public:
  /// A call whose callee the facts do not name, or one that a model makes.
  struct Site {
    SymbolId Caller;
    uint32_t Index;
    Position Where;
    bool IsVirtual = false;
    bool Coarsened = false;
    OpenReason Open = OpenReason::Complete;
    std::vector<Target> Targets = {};
  };

  /// The one site of Program::External.
  static constexpr SiteId FromUnseenCode = SiteId(0);

  explicit Resolution(const Program &Input)
      : Reached(Input.Symbols.size()), Unseen(Input.Symbols.size()) {
    site(Program::External, 0, {});
  }

  /// The site for Body::Calls[Index] of \p Caller, made on first use.
  SiteId site(SymbolId Caller, uint32_t Index, Position Where) {
    auto [Entry, New] = SiteIds.try_emplace(pairKey(Caller, Index));
    if (New)
      Entry->second = Sites.add({Caller, Index, Where});
    return Entry->second;
  }
  /// The first evidence for a target is the one that is kept. True if it is
  /// new.
  bool addTarget(SiteId From, const Target &To) {
    bool New = Edges.insert(pairKey(From, To.Callee)).second;
    if (New)
      Sites[From].Targets.push_back(To);
    return New;
  }
  /// Needed before `hasEdge` if targets were not given through `addTarget`.
  void indexEdges() {
    for (SiteId From : Sites.ids())
      for (const Target &To : Sites[From].Targets)
        Edges.insert(pairKey(From, To.Callee));
  }
  bool hasEdge(SymbolId Caller, uint32_t Index, SymbolId Callee) const {
    auto From = SiteIds.find(pairKey(Caller, Index));
    return From != SiteIds.end() &&
           Edges.contains(pairKey(From->second, Callee));
  }
  /// A model gives pointers to unseen code, which may then call back.
  void handOut(SymbolId Model) {
    open(site(Model, 0, {}), OpenReason::UnseenPointer);
  }
  void coarsenAll() {
    for (Site &Each : Sites)
      Each.Coarsened = true;
  }
  bool isCoarsened() const {
    return llvm::any_of(Sites, std::mem_fn(&Site::Coarsened));
  }
  void open(SiteId From, OpenReason Reason) {
    Sites[From].Open = std::max(Sites[From].Open, Reason);
  }

  Table<SiteId, Site> Sites;
  llvm::BitVector Reached; ///< By symbol: defined functions that may run.
  llvm::BitVector Unseen;  ///< By symbol: called, with no facts and no model.

private:
  llvm::DenseMap<uint64_t, SiteId> SiteIds;
  llvm::DenseSet<uint64_t> Edges;
};

} // namespace pta

#endif // PTA_SOLVER_RESOLUTION_H
