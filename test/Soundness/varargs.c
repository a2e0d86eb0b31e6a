// A callback passed on the stack, beyond the argument registers, is read from a
// copy of the list.
// RUN: %{from-ir} | FileCheck %s --implicit-check-not=decoy
// RUN: %{from-plugin} | FileCheck %s --implicit-check-not=decoy
// RUN: %{from-optimised-ir} | FileCheck %s

// CHECK: {{^}}fire wanted indirect

#include <stdarg.h>

typedef int (*Hook)(void);
int wanted(void) { return 0; }
int decoy(void) { return 1; }
Hook Parked = decoy;

__attribute__((noinline)) int fire(va_list List) {
  for (int I = 0; I < 7; ++I)
    (void)va_arg(List, long);
  return va_arg(List, Hook)();
}

__attribute__((noinline)) int forward(int Last, ...) {
  va_list List, Copy;
  va_start(List, Last);
  va_copy(Copy, List);
  int Result = fire(Copy);
  va_end(Copy);
  va_end(List);
  return Result;
}

int main(void) { return forward(0, 1L, 2L, 3L, 4L, 5L, 6L, 7L, wanted); }
