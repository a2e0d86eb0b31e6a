//===- YAMLReader.h - What model and policy files share -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Uses the YAML parser directly, because yaml::Input knows no anchors, no
/// single value in place of a list, and no positions inside a block of text.
//===----------------------------------------------------------------------===//

#ifndef PTA_MODELS_YAMLREADER_H
#define PTA_MODELS_YAMLREADER_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBufferRef.h"
#include "llvm/Support/StringSaver.h"
#include "llvm/Support/YAMLParser.h"
#include <vector>

namespace pta {

/// Reads a file whose one key holds a list of mappings. Reading goes on after a
/// failure, and the first one is reported, as `file:line: cause`.
class YAMLReader {
public:
  struct Scalar {
    llvm::StringRef Text; ///< Belongs to the saver.
    const char *Source;   ///< Its place in the file.
  };

  YAMLReader(llvm::MemoryBufferRef File, llvm::StringSaver &Saver)
      : File(File), Saver(Saver) {}

  /// Visits each item under \p Key, in every document.
  llvm::Error readList(llvm::StringRef Key,
                       llvm::function_ref<void(llvm::yaml::Node &)> Visit);

  /// \p What names the mapping in messages. Any key but \p Keys is a failure.
  void forEachKey(
      llvm::yaml::Node *Node, llvm::StringRef What,
      llvm::ArrayRef<llvm::StringRef> Keys,
      llvm::function_ref<void(llvm::StringRef, llvm::yaml::Node &)> Visit);
  /// Takes one text, a list, or nothing.
  std::vector<Scalar> readTexts(llvm::yaml::Node &Node);
  bool readFlag(llvm::yaml::Node &Node);

  /// Counts from 1. A null place is the start of the file.
  unsigned lineOf(const char *Source) const;
  /// The place of the key that forEachKey is visiting. An empty value has none.
  const char *currentKey() const { return CurrentKey; }

  void fail(const char *Source, const llvm::Twine &Cause,
            unsigned LinesDown = 0);
  void fail(const llvm::yaml::Node &At, const llvm::Twine &Cause) {
    fail(At.getSourceRange().Start.getPointer(), Cause);
  }

private:
  llvm::MemoryBufferRef File;
  llvm::StringSaver &Saver;
  llvm::StringMap<std::vector<Scalar>> Anchors;
  const char *CurrentKey = nullptr;
  std::string Failure;
};

} // namespace pta

#endif // PTA_MODELS_YAMLREADER_H
