//===- ClassHierarchy.h - Which class derives from which ------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef PTA_REPORT_CLASSHIERARCHY_H
#define PTA_REPORT_CLASSHIERARCHY_H

#include "pta/Facts/Program.h"

namespace pta {

struct NamedClass {
  struct Base {
    uint32_t Index; ///< Into the hierarchy.
    bool Virtual;   ///< Only the plugin knows this.
  };

  std::string Name; ///< Demangled.
  bool Abstract = false;
  bool Final = false;
  llvm::SmallVector<Base, 1> Bases = {};
  /// The functions in its vtable, inherited ones included, by slot.
  std::vector<SymbolId> Methods = {};
};

/// The classes that have a vtable or type information, sorted by name. Decodes
/// bodies, so the caller must check Program::takeError.
std::vector<NamedClass> findClasses(const Program &Input);

} // namespace pta

#endif // PTA_REPORT_CLASSHIERARCHY_H
