// One function subtracts two addresses, and another adds the result.
// RUN: %{from-ir} | FileCheck %s --implicit-check-not=decoy
// RUN: %{from-plugin} | FileCheck %s --implicit-check-not=decoy
// RUN: %{from-optimised-ir} | FileCheck %s

// CHECK: {{^}}fire wanted indirect

#include <stdint.h>

typedef int (*Hook)(void);
int wanted(void) { return 0; }
int decoy(void) { return 1; }
Hook Parked = decoy;

__attribute__((noinline)) intptr_t encode(void *Target, void *Base) {
  return (intptr_t)Target - (intptr_t)Base;
}
__attribute__((noinline)) int fire(intptr_t Offset, void *Base) {
  return (*(Hook *)((intptr_t)Base + Offset))();
}

int main(void) {
  char Base;
  Hook Target = wanted;
  return fire(encode(&Target, &Base), &Base);
}
