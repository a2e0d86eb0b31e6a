//===- Provider.h - Domains and relations from memory ---------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Through a provider, a client supplies what would otherwise be read from
/// files. It is asked only for the names that a program mentions.
///
/// A provided domain has the provider's size and names, whatever the program
/// declares, and need not be declared. A relation is provided if the program
/// declares it `input` or `inputtuples`, or uses it in a body with no
/// declaration, and the provider knows its name.
//===----------------------------------------------------------------------===//

#ifndef PTA_DATALOG_PROVIDER_H
#define PTA_DATALOG_PROVIDER_H

#include "pta/Datalog/Engine.h"

namespace pta::datalog {

/// An attribute of a provided relation.
struct ProvidedAttribute {
  std::string Name;
  std::string Domain;
};

class Provider {
public:
  virtual ~Provider() = default;

  /// Nothing if the provider has no such domain.
  virtual std::optional<Domain> domain(llvm::StringRef Name) = 0;
  /// Empty if the provider has no such relation. A declaration must have the
  /// same domains.
  virtual std::vector<ProvidedAttribute> attributes(llvm::StringRef Name) = 0;
  /// Adds the tuples of the relation \p Name to \p Into, as \p Id.
  virtual llvm::Error load(llvm::StringRef Name, RelationId Id,
                           Engine &Into) = 0;
};

} // namespace pta::datalog

#endif // PTA_DATALOG_PROVIDER_H
