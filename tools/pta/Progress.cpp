//===- Progress.cpp - Shows that long work goes on ------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Progress.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using namespace pta;
using namespace std::chrono;

static const steady_clock::time_point Launch = steady_clock::now();

Progress::Progress(const Twine &Activity) {
  if (sys::Process::StandardErrIsDisplayed())
    Painter = std::thread(&Progress::show, this, Activity.str());
}

Progress::~Progress() {
  if (!Painter.joinable())
    return;
  {
    std::lock_guard Guard(Lock);
    IsDone = true;
  }
  Changed.notify_one();
  Painter.join();
}

void Progress::show(const std::string &Activity) {
  std::unique_lock Guard(Lock);
  std::string Line;
  seconds Next(1);
  while (!Changed.wait_until(Guard, Launch + Next, [&] { return IsDone; })) {
    auto Elapsed = duration_cast<seconds>(steady_clock::now() - Launch);
    Line = "pta: " + Activity + " (" + std::to_string(Elapsed.count()) + " s)";
    errs() << "\r" + Line;
    Next = Elapsed + seconds(1);
  }
  if (!Line.empty())
    errs() << "\r" + std::string(Line.size(), ' ') + "\r";
}
