// A host of another LLVM version gets one line and status 2. This host stands
// in for one: it has a version and nothing else.
// RUN: %clang %s -rdynamic -ldl -o %t
// RUN: sh -c '"$@"; echo "status $?"' - %t %pta_plugin 2>&1 | FileCheck %s

// CHECK: pta: error: libPTA.so was built for LLVM [[#BUILT:]], but this program
// CHECK-SAME: has LLVM 17; use clang-[[#BUILT]],
// CHECK-NEXT: status 2

#include <dlfcn.h>

void LLVMGetVersion(unsigned *major, unsigned *minor, unsigned *patch) {
  *major = 17;
  *minor = *patch = 0;
}

int main(int argc, char **argv) { return !dlopen(argv[1], RTLD_NOW); }
