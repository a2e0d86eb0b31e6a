//===- CallTables.h - What the tiers that go by types start from ----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The calls and addresses of all code, reachable or not, with models and the
/// rules of compatibility applied. docs/datalog.md says what each table means.
//===----------------------------------------------------------------------===//

#ifndef PTA_SOLVER_CALLTABLES_H
#define PTA_SOLVER_CALLTABLES_H

#include "pta/Facts/Program.h"

namespace pta {

class ModelSet;

struct CallTables {
  /// Rows, end to end.
  using Rows = std::vector<uint64_t>;
  struct Class {
    SymbolId VTable;
    int32_t AddressPoint; ///< 0 for any.
  };

  /// A function with facts has a site for each call. Any other has one.
  Table<SymbolId, uint32_t> FirstSite;
  std::vector<std::pair<SymbolId, Position>> Sites;
  /// A sample of each kind of call through a pointer.
  std::vector<const Call *> Selectors;
  std::vector<Class> Classes;

  Rows Entry, Defined, Invoke, Direct, Selector, Dispatch, Compatible, Takes,
      Makes, Mentions, Needs, Leaks, LooksUp;
};

/// The element after the last symbol stands for the use of exports by name.
CallTables tabulateCalls(const Program &Input, const ModelSet &Models);

} // namespace pta

#endif // PTA_SOLVER_CALLTABLES_H
