//===- ProgramRelations.h - A program's facts as Datalog relations --------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// docs/datalog.md lists the domains and the relations. Each is computed when
/// it is first asked for, so rules that use no tier's result run no solver.
//===----------------------------------------------------------------------===//

#ifndef PTA_RELATIONS_PROGRAMRELATIONS_H
#define PTA_RELATIONS_PROGRAMRELATIONS_H

#include "pta/CallGraph/CallGraph.h"
#include "pta/Datalog/Provider.h"

namespace pta {

class ProgramRelations final : public datalog::Provider {
public:
  /// \p Solve is called at most once.
  using Solver = std::function<llvm::Expected<const CallGraph &>()>;
  ProgramRelations(const Program &Input, const ModelSet &Models, Solver Solve);
  ~ProgramRelations() override;

  std::optional<datalog::Domain> domain(llvm::StringRef Name) override;
  std::vector<datalog::ProvidedAttribute>
  attributes(llvm::StringRef Name) override;
  llvm::Error load(llvm::StringRef Name, datalog::RelationId Id,
                   datalog::Engine &Into) override;

  static std::vector<llvm::StringRef> names();
  /// The rows of one of those, end to end, sorted and without repeats.
  llvm::Expected<std::vector<datalog::Value>> rows(llvm::StringRef Name);

  class Sources;

private:
  std::unique_ptr<Sources> From;
};

/// Writes every relation into \p Folder: as bddbddb's files with their
/// declarations, and as names that are separated by tabs.
llvm::Error exportRelations(ProgramRelations &Facts, llvm::StringRef Folder);

/// The text of the rules that come with PTA, by the name of their file.
std::optional<llvm::StringRef> bundledRules(llvm::StringRef Name);

} // namespace pta

#endif // PTA_RELATIONS_PROGRAMRELATIONS_H
