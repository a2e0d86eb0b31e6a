// An address is hidden by negation, which the optimiser folds into a constant.
// RUN: %{from-ir} | FileCheck %s --implicit-check-not=decoy
// RUN: %{from-plugin} | FileCheck %s --implicit-check-not=decoy
// RUN: %{from-optimised-ir} | FileCheck %s

// CHECK: {{^}}fire wanted indirect

#include <stdint.h>

typedef int (*Hook)(void);
int wanted(void) { return 0; }
int decoy(void) { return 1; }
Hook Parked = decoy;

volatile uintptr_t Hidden;

__attribute__((noinline)) int fire(void) { return ((Hook)-Hidden)(); }

int main(void) {
  Hidden = -(uintptr_t)wanted;
  return fire();
}
