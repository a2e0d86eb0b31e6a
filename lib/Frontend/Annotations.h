//===- Annotations.h - Borrows annotations from Clang ---------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Clang marks virtual calls and vtables for whole-program devirtualisation,
/// and gives calls a position for debug information. We switch both on, read
/// the marks and remove them before any pass can see them, so the machine code
/// stays the same. What the user asked for is left alone.
//===----------------------------------------------------------------------===//

#ifndef PTA_LIB_FRONTEND_ANNOTATIONS_H
#define PTA_LIB_FRONTEND_ANNOTATIONS_H

namespace llvm {
class Module;
} // namespace llvm

namespace clang {
class CodeGenOptions;
class LangOptions;
} // namespace clang

namespace pta {

class Annotations {
public:
  /// Changes \p Options, before any code is generated.
  Annotations(clang::CodeGenOptions &Options,
              const clang::LangOptions &Language);

  /// Marking vtables also pins those that are copies from another object, which
  /// would read as a use by unseen code.
  void unpinVTables(llvm::Module &Generated) const;

  /// Restores the module and the options.
  void remove(llvm::Module &Generated) const;

private:
  clang::CodeGenOptions &Options;
  bool AddedTypeTests = false;
  bool AddedLTOUnit = false;
  bool AddedPositions = false;
};

} // namespace pta

#endif // PTA_LIB_FRONTEND_ANNOTATIONS_H
