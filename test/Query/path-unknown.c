// What dlsym returns may be any function, even one that is never mentioned.
// RUN: %clang -fplugin=%pta_plugin %s -o %t
// RUN: sh -c '"$0" path --to system "$1"; echo status $?' %pta %t | FileCheck %s
// RUN: not %pta callers system %t | FileCheck %s --check-prefix=CALLERS
// RUN: %pta path --from quiet --to system %t | FileCheck %s --check-prefix=QUIET
#include <dlfcn.h>

void quiet(void) {}
int main(int Count, char **Words) {
  quiet();
  // CHECK:      system from the roots: unknown under andersen because of
  // CHECK-NEXT: dlsym at {{.*}}path-unknown.c:[[@LINE+1]]:3 in main
  ((void (*)(void))dlsym(0, Words[1]))();
}
// CHECK:   status 3
// CALLERS: unknown under andersen because of
// QUIET:   not reachable under andersen
