//===- Input.h - Reads the files that users give --------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Finds the facts in executables, libraries, archives, objects and IR, and
/// what lies beside them without facts. docs/inputs.md gives the rules.
//===----------------------------------------------------------------------===//

#ifndef PTA_INPUT_INPUT_H
#define PTA_INPUT_INPUT_H

#include "pta/Facts/Program.h"
#include "llvm/ADT/ArrayRef.h"

namespace llvm {
class Module;
} // namespace llvm

namespace pta {

struct ExtractOptions;

struct InputOptions {
  /// False allows skipping the functions of an IR file that `main` cannot lead
  /// to. Must be true if there are to be other roots.
  bool WholeModules = true;
  /// Where separate debug files are installed.
  std::vector<std::string> DebugFolders = {"/usr/lib/debug"};
};

/// Fails if a file is damaged, or if none has facts. While it reads IR, it
/// holds LLVM's handlers for crashes and fatal errors, and limits memory, all
/// of which are process-wide.
llvm::Expected<LinkInput> readInputs(llvm::ArrayRef<std::string> Paths,
                                     const InputOptions &Options = {});

/// Uses the facts that the plugin embedded in \p Source if they account for
/// every definition in it, and sets LinkInput::UsesEmbeddedFacts. Otherwise
/// extracts one unit from the IR at hand; only then are the callbacks of
/// \p Options called.
llvm::Expected<LinkInput> readModule(llvm::Module &Source,
                                     const ExtractOptions &Options);

} // namespace pta

#endif // PTA_INPUT_INPUT_H
