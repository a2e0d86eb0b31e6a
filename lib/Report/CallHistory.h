//===- CallHistory.h - One call, from tier to tier ------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The ladder branches, so a tier is not set against the one before it, but
/// against the last one that it refines: `vta` against `rta`, and not `xta`.
//===----------------------------------------------------------------------===//

#ifndef PTA_CALLHISTORY_H
#define PTA_CALLHISTORY_H

#include "pta/Report/Comparison.h"

namespace llvm::json {
class OStream;
} // namespace llvm::json

namespace pta {

class CallHistory {
public:
  CallHistory(const Program &Input, ChosenCall Id) : Input(Input), Id(Id) {}

  void add(const CallGraph &Graph);

  static constexpr llvm::StringLiteral TSVHeader =
      "location\tcaller\ttier\tbase\tsite\tcallee\tchange\n";
  void writeText(llvm::raw_ostream &Out) const;
  void writeTSV(llvm::raw_ostream &Out) const;
  void writeJSON(llvm::json::OStream &Out) const;

private:
  /// Linkage names, sorted.
  using Names = std::vector<llvm::StringRef>;

  struct Step {
    Tier Rung;
    std::optional<Tier> Base = {};
    std::optional<Tier> CoarsenedTo = {};
    /// Unset if the caller is unreachable.
    std::optional<OpenReason> Open = {};
    Names Targets = {};
    /// Against Base. Both are empty if there is none.
    Names Removed = {}, Added = {};

    llvm::StringRef state() const;
  };

  Position where() const;
  std::string location() const;
  void writeText(const Step &Entry, llvm::raw_ostream &Out) const;

  const Program &Input;
  ChosenCall Id;
  std::vector<Step> Steps;
};

} // namespace pta

#endif // PTA_CALLHISTORY_H
