//===- ModuleGraph.h - The call graph of a module -------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Joins a call graph to the instructions of a module. Embedded facts are
/// preferred because they know the source. A call that has lost its site id
/// gets its answer from a second analysis, of the IR at hand.
//===----------------------------------------------------------------------===//

#ifndef PTA_PASSES_MODULEGRAPH_H
#define PTA_PASSES_MODULEGRAPH_H

#include "pta/CallGraph/CallGraph.h"
#include "llvm/ADT/DenseMap.h"

namespace llvm {
class CallBase;
class Module;
} // namespace llvm

namespace pta {

class ModuleGraph {
public:
  struct Solution {
    Program Input;
    CallGraph Graph;
  };
  struct Answer {
    const Solution *From;
    const CallSite *Site;
  };

  /// Leaves the module as it is.
  static llvm::Expected<ModuleGraph> build(llvm::Module &Source,
                                           const ModelSet &Models,
                                           const LinkOptions &Linking,
                                           const AnalysisOptions &Analysis);

  /// The graph of the whole module, as `pta graph` gives it.
  const Solution &whole() const { return *Solutions.front(); }

  /// For a call through a pointer; null if the call is unreachable.
  const Answer *find(const llvm::CallBase &Site) const {
    auto Found = Answers.find(&Site);
    return Found == Answers.end() ? nullptr : &Found->second;
  }

private:
  friend class ModuleGraphBuilder;

  std::vector<std::unique_ptr<Solution>> Solutions;
  llvm::DenseMap<const llvm::CallBase *, Answer> Answers;
};

} // namespace pta

#endif // PTA_PASSES_MODULEGRAPH_H
