//===- OutputFile.cpp - Writes a file whole or not at all -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "pta/Report/Report.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;
using namespace pta;

/// Takes the stream's error, which would otherwise end the process.
static Error writeTo(raw_fd_ostream &Out,
                     function_ref<void(raw_ostream &)> Write) {
  Out.SetBufferSize(1 << 16);
  Write(Out);
  Out.flush();
  std::error_code Failure = Out.error();
  Out.clear_error();
  return errorCodeToError(Failure);
}

Error pta::writeFile(StringRef Path, function_ref<void(raw_ostream &)> Write) {
  auto Failed = [&](Error Cause) -> Error {
    if (!Cause)
      return Cause;
    return createStringError(
        "cannot write " + (Path == "-" ? "the standard output" : Path) + ": " +
        errorToErrorCode(std::move(Cause)).message());
  };
  if (Path == "-")
    return Failed(writeTo(outs(), Write));

  // Renaming over a device, a pipe or a symbolic link would destroy it.
  if (sys::fs::exists(Path) && !sys::fs::is_regular_file(Path)) {
    std::error_code Failure;
    raw_fd_ostream Out(Path, Failure);
    return Failed(Failure ? errorCodeToError(Failure) : writeTo(Out, Write));
  }
  SmallString<128> Resolved;
  if (sys::fs::real_path(Path, Resolved))
    Resolved = Path;
  Error Result = writeToOutput(Resolved, [&](raw_ostream &Out) {
    return writeTo(static_cast<raw_fd_ostream &>(Out), Write);
  });
  return Failed(
      handleErrors(std::move(Result), [](std::unique_ptr<FileError> Wrapped) {
        return Wrapped->takeError();
      }));
}
