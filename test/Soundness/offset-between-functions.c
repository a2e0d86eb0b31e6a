// A function is known only by its distance from another, which is a constant.
// RUN: %{from-ir} | FileCheck %s --implicit-check-not=decoy
// RUN: %{from-plugin} | FileCheck %s --implicit-check-not=decoy
// RUN: %{from-optimised-ir} | FileCheck %s

// CHECK: {{^}}fire wanted indirect

#include <stdint.h>

typedef int (*Hook)(void);
int wanted(void) { return 0; }
int decoy(void) { return 1; }
Hook Parked = decoy;

int origin(void) { return 2; }
volatile int32_t Distance;

__attribute__((noinline)) int fire(void) {
  return ((Hook)((char *)origin + Distance))();
}

int main(void) {
  Distance = (intptr_t)wanted - (intptr_t)origin;
  return fire();
}
