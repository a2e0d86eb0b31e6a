//===- Parser.h - Reads bddbddb's language --------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Turns text into a checked Program. docs/datalog.md describes the language.
//===----------------------------------------------------------------------===//

#ifndef PTA_DATALOG_PARSER_H
#define PTA_DATALOG_PARSER_H

#include "pta/Datalog/Program.h"
#include "llvm/Support/MemoryBuffer.h"
#include <functional>

namespace pta::datalog {

class Provider;

struct ParseOptions {
  Provider *Facts = nullptr;
  /// The text of an included file that is not on disk, if there is one.
  std::function<std::optional<llvm::StringRef>(llvm::StringRef Name)> Bundled;
};

/// Includes, map files and `.basedir` are relative to the folder in the name of
/// \p Text.
llvm::Expected<Program> parseProgram(std::unique_ptr<llvm::MemoryBuffer> Text,
                                     const ParseOptions &Opts = {});

} // namespace pta::datalog

#endif // PTA_DATALOG_PARSER_H
