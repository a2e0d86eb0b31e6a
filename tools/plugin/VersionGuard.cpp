//===- VersionGuard.cpp - Refuses a host of another LLVM version ----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// LLVM's C++ interface changes with every major version, so in the wrong host
/// any call may crash. This file calls none of it, and runs before all other
/// initialisers of the library.
//===----------------------------------------------------------------------===//

#include "llvm/Config/llvm-config.h"
#include <cstdio>
#include <cstdlib>
#include <dlfcn.h>

[[gnu::constructor(101)]] static void checkHostVersion() {
  using GetVersion = void(unsigned *Major, unsigned *Minor, unsigned *Patch);
  auto *Ask =
      reinterpret_cast<GetVersion *>(dlsym(RTLD_DEFAULT, "LLVMGetVersion"));
  unsigned Major = 0, Minor = 0, Patch = 0;
  if (Ask)
    Ask(&Major, &Minor, &Patch);
  if (Major == LLVM_VERSION_MAJOR)
    return;

  std::fprintf(stderr, "pta: error: libPTA.so was built for LLVM %d, but ",
               LLVM_VERSION_MAJOR);
  if (Ask)
    std::fprintf(stderr, "this program has LLVM %u", Major);
  else
    std::fputs("this program has an older LLVM, or none", stderr);
  std::fprintf(stderr, "; use clang-%d, opt-%d or ld.lld-%d\n",
               LLVM_VERSION_MAJOR, LLVM_VERSION_MAJOR, LLVM_VERSION_MAJOR);
  std::_Exit(2);
}
