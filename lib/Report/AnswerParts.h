//===- AnswerParts.h - What the answers to questions share ----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef PTA_LIB_REPORT_ANSWERPARTS_H
#define PTA_LIB_REPORT_ANSWERPARTS_H

#include "VerdictWords.h"
#include "pta/Report/Answers.h"

namespace pta {

/// Writes the first few of \p Count lines, or all if verbose, and counts the
/// rest.
void writeSome(const Styler &Text, size_t Count, unsigned Indent,
               llvm::raw_ostream &Out,
               llvm::function_ref<std::string(size_t)> Line);

std::vector<Obstacle> listObstacles(const Styler &Text,
                                    llvm::ArrayRef<const CallSite *> Open);
void writeObstacles(const Styler &Text, llvm::ArrayRef<Obstacle> Obstacles,
                    llvm::raw_ostream &Out);
/// The key `obstacles`.
void writeObstacles(llvm::json::OStream &Out, const Program &Input,
                    llvm::ArrayRef<Obstacle> Obstacles);

/// `not reachable under rta`, or `unknown under rta because of` and the causes,
/// and then what the verdict does not cover.
void writeVerdict(const Styler &Text, const PathAnswer &Answer,
                  llvm::raw_ostream &Out);
/// The keys `verdict` and `unseenFunctions`.
void writeVerdictKeys(llvm::json::OStream &Out, const Program &Input,
                      const PathAnswer &Answer);

/// A document that names its format and its tier, and has \p WriteKeys too.
void writeAnswer(llvm::raw_ostream &Stream, llvm::StringRef Format,
                 const CallGraph &Graph,
                 llvm::function_ref<void(llvm::json::OStream &)> WriteKeys);

} // namespace pta

#endif // PTA_LIB_REPORT_ANSWERPARTS_H
