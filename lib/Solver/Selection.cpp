//===- Selection.cpp - Where contexts pay ---------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// As in Zipper (Li, Tan, Moller and Smaragdakis 2018), a function is critical
/// if what different callers give it mixes, and it or a callee handles a value
/// that decides a call. As in Scaler (the same, 2018), those are left out whose
/// contexts would cost most, until the rest fit a budget.
//===----------------------------------------------------------------------===//

#include "pta/Solver/Selection.h"

using namespace llvm;
using namespace pta;

namespace {

class Selector {
public:
  Selector(const Program &Input, const Resolution &Coarse);

  BitVector findCritical(const Imprecision &Losses) const;
  /// The statements of all instances, if no function may add more than \p Most.
  /// Resets those that would.
  uint64_t limit(BitVector &Chosen, uint64_t Most) const;

  uint64_t PlainSize = 0;

private:
  const Program &Input;
  /// Callers come first, but for cycles.
  std::vector<SymbolId> Order;
  /// With one entry for each call.
  Table<SymbolId, SmallVector<SymbolId, 2>> Callers;
  Table<SymbolId, uint32_t> Sizes;
};

} // namespace

Selector::Selector(const Program &Input, const Resolution &Coarse)
    : Input(Input), Callers(Input.Symbols.size()), Sizes(Input.Symbols.size()) {
  for (unsigned Index : Coarse.Reached.set_bits()) {
    const Body &Code = Input.body(SymbolId(Index));
    Sizes[SymbolId(Index)] =
        Code.Constraints.size() + 2 * Code.Calls.size() + 1;
    PlainSize += Sizes[SymbolId(Index)];
    for (const Call &Site : Code.Calls)
      if (Site.Form == Call::Direct)
        Callers[Site.Callee].push_back(SymbolId(Index));
  }
  for (const Resolution::Site &Site : Coarse.Sites)
    for (const Target &To : Site.Targets)
      Callers[To.Callee].push_back(Site.Caller);

  BitVector Unvisited = Coarse.Reached;
  std::vector<std::pair<SymbolId, uint32_t>> Path;
  auto Visit = [&](SymbolId Id) {
    if (Unvisited[raw(Id)])
      Path.emplace_back(Id, 0);
    Unvisited.reset(raw(Id));
  };
  for (unsigned Index : Coarse.Reached.set_bits())
    for (Visit(SymbolId(Index)); !Path.empty();) {
      if (auto &[Id, Next] = Path.back(); Next != Callers[Id].size()) {
        Visit(Callers[Id][Next++]);
        continue;
      }
      Order.push_back(Path.back().first);
      Path.pop_back();
    }
}

BitVector Selector::findCritical(const Imprecision &Losses) const {
  BitVector Matters = Losses.Matters, Critical(Matters.size());
  for (SymbolId Id : reverse(Order))
    if (Matters[raw(Id)] && !Input.body(Id).Parameters.empty())
      for (SymbolId Caller : Callers[Id])
        Matters.set(raw(Caller));
  // What a critical function calls must keep its pointers apart too.
  for (SymbolId Id : Order)
    Critical[raw(Id)] =
        Matters[raw(Id)] &&
        (Losses.Mixes[raw(Id)] || any_of(Callers[Id], [&](SymbolId Caller) {
           return Critical[raw(Caller)];
         }));
  return Critical;
}

uint64_t Selector::limit(BitVector &Chosen, uint64_t Most) const {
  // Zero until the function's turn, so a call from there is recursion.
  Table<SymbolId, uint64_t> Contexts(Input.Symbols.size());
  uint64_t Total = 0;
  for (SymbolId Id : Order) {
    uint64_t Count = 0;
    for (SymbolId Caller : Callers[Id])
      Count += !Sizes[Caller] ? 1 : Contexts[Caller] ? Contexts[Caller] : Most;
    if (!Count || (Count - 1) * Sizes[Id] > Most)
      Chosen.reset(raw(Id));
    Contexts[Id] = Chosen[raw(Id)] ? Count : 1;
    Total += Contexts[Id] * Sizes[Id];
  }
  return Total;
}

BitVector pta::selectFunctions(const Program &Input, const Resolution &Coarse,
                               const Imprecision &Losses) {
  const uint64_t MaxGrowth = 2, MinSize = 10'000;
  Selector Graph(Input, Coarse);
  BitVector Wanted = Graph.findCritical(Losses);
  for (uint64_t Most = 1 << 14;; Most = Most * 3 / 4) {
    BitVector Chosen = Wanted;
    if (Graph.limit(Chosen, Most) <= MinSize + MaxGrowth * Graph.PlainSize ||
        !Most)
      return Chosen;
  }
}
