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
  /// Accepts two likely mistakes, as bddbddb does: a variable that nothing
  /// binds ranges over its domain, and a name that a map lacks is added to it.
  bool Lenient = false;
  /// The text of an included file that is not on disk, if there is one.
  std::function<std::optional<llvm::StringRef>(llvm::StringRef Name)> Bundled =
      {};
};

/// Includes, map files and `.basedir` are relative to the folder in the name of
/// \p Text.
llvm::Expected<Program> parseProgram(std::unique_ptr<llvm::MemoryBuffer> Text,
                                     const ParseOptions &Opts = {});

struct Fact {
  RelationId Relation = RelationId::None;
  Tuple Values;
};

/// Parses an atom of constants, such as `vP(3,"main")`. \p Origin stands for
/// the file in a message.
llvm::Expected<Fact> parseFact(const Program &Prog, llvm::StringRef Text,
                               llvm::StringRef Origin);

} // namespace pta::datalog

#endif // PTA_DATALOG_PARSER_H
