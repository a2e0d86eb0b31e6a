//===- Inquiry.h - Questions to a solver about its reasons ----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// A solver keeps no reasons unless it is given an inquiry.
//===----------------------------------------------------------------------===//

#ifndef PTA_SOLVER_INQUIRY_H
#define PTA_SOLVER_INQUIRY_H

#include "pta/Facts/Body.h"
#include <functional>

namespace pta {

/// One thing that happens to a pointer.
struct Step {
  enum Kind : uint8_t {
    Allocate,
    Declare,     ///< A local variable.
    TakeAddress, ///< Of Subject.
    Construct,   ///< The object gets the vtable Subject.
    Assign,
    Offset,
    Store,
    Load,
    Pass,   ///< To Subject, as an argument.
    Return, ///< From Subject.
    Escape,
    Arrive, ///< From unseen code.
    Mix,    ///< The tier does not tell this memory from that of the next step.
    Match,  ///< The tier goes by types alone.
    Call    ///< Of Subject.
  };

  Kind Form = Assign;
  /// The function, model or initialised variable that it happens in.
  SymbolId Within = SymbolId::None;
  Position Where = {};
  SymbolId Subject = SymbolId::None;
  MemberId Field = MemberId::None;

  static Step of(const Constraint &Statement, SymbolId Within);
  bool operator==(const Step &) const = default;
};

/// How a function's address, or a receiver, gets to a call.
struct Derivation {
  SymbolId Caller;
  uint32_t Index; ///< Of the site.
  SymbolId Callee;
  std::vector<Step> Steps;
};

/// Something that a pointer may lead to.
struct Referent {
  enum Kind : uint8_t { Function, Global, Local, Heap, Library, Unknown };

  Kind Form;
  SymbolId Symbol = SymbolId::None; ///< Its own, or the allocating function's.
  Position Where = {};
  MemberId Field = MemberId::None; ///< Set if it points into that member.
};

/// A value that a statement defines or uses, in all contexts together.
struct PointerValue {
  enum Role : uint8_t {
    Loaded,
    Stored,
    Assigned,
    Address,
    Argument,
    Result,
    Callee,
    Receiver
  };

  Role Use;
  SymbolId Function;
  Position Where;
  uint32_t Index = 0;               ///< Of an argument.
  SymbolId Called = SymbolId::None; ///< By a direct call.
  std::vector<Referent> Referents = {};
};

struct Inquiry {
  /// Either may be empty.
  std::function<bool(SymbolId Caller, SymbolId Callee)> AsksWhy;
  std::function<bool(Position)> AsksForPointersAt;

  /// One for each edge that was asked about, in the order of the graph's sites.
  std::vector<Derivation> Derivations = {};
  /// Unset if the tier that answered keeps no sets of objects.
  std::optional<std::vector<PointerValue>> Pointers = {};
};

/// Whether reasons must be kept. \p Questions may be null.
inline bool wantsReasons(const Inquiry *Questions) {
  return Questions && Questions->AsksWhy;
}

} // namespace pta

#endif // PTA_SOLVER_INQUIRY_H
