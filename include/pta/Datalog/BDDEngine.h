//===- BDDEngine.h - Relations as binary decision diagrams ----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The engine of Whaley and Lam (PLDI 2004), on BuDDy, and bddbddb's `.bdd`
/// files. BuDDy is loaded when the first engine is made, so no binary is linked
/// with it. Its state is global: a process has one such engine at a time.
//===----------------------------------------------------------------------===//

#ifndef PTA_DATALOG_BDDENGINE_H
#define PTA_DATALOG_BDDENGINE_H

#include "pta/Datalog/Engine.h"

namespace pta::datalog {

class Diagram;

/// The limits count work and not time, so that results repeat.
struct BDDOptions {
  /// What a node costs, with its share of the default caches.
  static constexpr uint64_t BytesPerNode = 25;

  uint64_t MaxNodes = ~0ULL; ///< How many nodes may be alive at once.
  /// How many nodes may be made in all. It is checked when the table is full.
  uint64_t MaxSteps = ~0ULL;
};

class BDDEngine : public Engine {
public:
  /// Adds the product of \p Row to the pending tuples, except that the columns
  /// \p From and \p To, whose ranges must be equally long, rise together:
  ///
  ///   {(x, y) : x in Row[From], y = x - Row[From].First + Row[To].First}
  ///
  /// The time is linear in the bits if the two columns are interleaved, as two
  /// of one domain are unless `.bddvarorder` parts them.
  virtual llvm::Error addShifted(RelationId Id, llvm::ArrayRef<Range> Row,
                                 unsigned From, unsigned To) = 0;
  /// Whether the last error was a limit of BDDOptions, or lack of memory.
  virtual bool isExhausted() const = 0;

  /// Adds pending tuples, which are inside their domains.
  virtual llvm::Error addDiagram(RelationId Id, const Diagram &Tuples) = 0;
  /// A copy of Full.
  virtual Diagram diagram(RelationId Id) = 0;
};

/// Fails if BuDDy is not installed, or if another such engine is alive.
llvm::Expected<std::unique_ptr<BDDEngine>>
makeBDDEngine(const Program &Prog, const BDDOptions &Opts = {});

/// Adds the `.bdd` file \p Path to the pending tuples of any engine.
llvm::Error readBDDFile(const Program &Prog, RelationId Id,
                        llvm::StringRef Path, Engine &Into);
/// Writes Full as a `.bdd` file. Every engine gives the same bytes.
void writeBDDFile(const Program &Prog, RelationId Id, Engine &From,
                  llvm::raw_ostream &OS);

} // namespace pta::datalog

#endif // PTA_DATALOG_BDDENGINE_H
