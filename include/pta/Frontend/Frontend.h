//===- Frontend.h - Puts facts into each object ---------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// With this action loaded, Clang extracts the facts of the unit from its IR
/// and its AST before the first pass, and carries them in module-level
/// assembly. docs/plugin.md describes what users see.
//===----------------------------------------------------------------------===//

#ifndef PTA_FRONTEND_FRONTEND_H
#define PTA_FRONTEND_FRONTEND_H

namespace pta {

/// Adds the action to Clang's list of plugins. The process must contain Clang.
void registerFrontendAction();

} // namespace pta

#endif // PTA_FRONTEND_FRONTEND_H
