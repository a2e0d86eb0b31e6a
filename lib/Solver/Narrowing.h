//===- Narrowing.h - Keeps the candidates that can reach their call -------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef PTA_NARROWING_H
#define PTA_NARROWING_H

#include "Flow.h"
#include "TypeSolver.h"

namespace pta {

/// The least call graph, within that of \p Types, whose every edge all \p Flows
/// admit when they are told of the code that this graph reaches. Gives nothing
/// if the budget runs out.
std::optional<Resolution> narrow(const Program &Input, CallRules &Rules,
                                 const TypeSolver &Types,
                                 llvm::ArrayRef<std::unique_ptr<Flow>> Flows,
                                 const TypeBasedOptions &Options);

} // namespace pta

#endif // PTA_NARROWING_H
