//===- Progress.h - Shows that long work goes on --------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef PTA_TOOLS_PTA_PROGRESS_H
#define PTA_TOOLS_PTA_PROGRESS_H

#include "llvm/ADT/Twine.h"
#include <condition_variable>
#include <mutex>
#include <thread>

namespace pta {

/// While it lives, and once the process has run for a second, a line on the
/// standard error says what is being done. Does nothing unless that is a
/// terminal. Nothing else may be printed meanwhile.
class Progress {
public:
  explicit Progress(const llvm::Twine &Activity);
  Progress(const Progress &) = delete;
  Progress &operator=(const Progress &) = delete;
  ~Progress();

private:
  void show(const std::string &Activity);

  std::mutex Lock;
  std::condition_variable Changed;
  bool IsDone = false;
  std::thread Painter;
};

} // namespace pta

#endif // PTA_TOOLS_PTA_PROGRESS_H
