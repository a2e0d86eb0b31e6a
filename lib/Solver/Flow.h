//===- Flow.h - Cheap models of where pointers go -------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// A flow is told the statements of the reachable code, and says which of a
/// call's candidates can get there. It sees nothing of calls, initialisers,
/// models or unseen code: Narrowing.cpp has turned those into statements, over
/// variables that are numbered across the whole program.
//===----------------------------------------------------------------------===//

#ifndef PTA_FLOW_H
#define PTA_FLOW_H

#include "pta/Solver/Inquiry.h"
#include "pta/Solver/Resolution.h"

namespace pta {

/// The variables and statements of one function, initialiser or call of a
/// model.
struct Fragment {
  VarId First;
  uint32_t NumVars;
  llvm::ArrayRef<Constraint> Statements;
  SymbolId Owner = SymbolId::None; ///< The function or the variable.
};

class Flow {
public:
  virtual ~Flow() = default;

  /// Fragments come in the order of their variables.
  virtual void add(const Fragment &Code) = 0;
  /// A statement that joins fragments: a Move, Load, Escape or Unknown.
  virtual void join(const Constraint &Statement, const Step &Cause) = 0;
  /// What \p Object points to gets a vtable. If \p Passing, that lasts only
  /// while the function that \p Object belongs to runs.
  virtual void install(VarId Object, const Step &Construction,
                       bool Passing) = 0;

  /// Draws all conclusions from the statements so far.
  virtual void settle() = 0;
  /// A number that grows whenever `admits` may change for \p Site.
  virtual uint64_t progress(const Call &Site) = 0;
  virtual bool admits(const Call &Site, const Target &Candidate) = 0;
  /// Why it admits a candidate. Empty if it keeps no log, or has no say.
  virtual std::vector<Step> explain(const Call &Site,
                                    const Target &Candidate) = 0;
};

std::unique_ptr<Flow> makeFunctionFlow(const Program &Input, bool Logs);
std::unique_ptr<Flow> makeClassFlow(const Program &Input, bool Logs);
std::unique_ptr<Flow> makeUnification(const Program &Input, bool Logs);

} // namespace pta

#endif // PTA_FLOW_H
