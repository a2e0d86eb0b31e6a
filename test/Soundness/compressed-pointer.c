// A pointer is kept as its low half, and gets its high half from another object.
// RUN: %{from-ir} | FileCheck %s --implicit-check-not=decoy
// RUN: %{from-plugin} | FileCheck %s --implicit-check-not=decoy
// RUN: %{from-optimised-ir} | FileCheck %s

// CHECK: {{^}}fire wanted indirect

#include <stdint.h>

typedef int (*Hook)(void);
int wanted(void) { return 0; }
int decoy(void) { return 1; }
Hook Parked = decoy;

__attribute__((noinline)) uint32_t compress(Hook *Target) {
  return (uintptr_t)Target;
}
__attribute__((noinline)) int fire(uintptr_t Cage, uint32_t Handle) {
  return (*(Hook *)(Cage | Handle))();
}

int main(void) {
  char Neighbour;
  Hook Target = wanted;
  return fire((uintptr_t)&Neighbour & ~(uintptr_t)UINT32_MAX,
              compress(&Target));
}
