// A packed bit-field of 48 bits holds a whole address.
// RUN: %{from-ir} | FileCheck %s --implicit-check-not=decoy
// RUN: %{from-plugin} | FileCheck %s --implicit-check-not=decoy
// RUN: %{from-optimised-ir} | FileCheck %s

// CHECK: {{^}}fire wanted indirect

#include <stdint.h>

typedef int (*Hook)(void);
int wanted(void) { return 0; }
int decoy(void) { return 1; }
Hook Parked = decoy;

struct __attribute__((packed)) Slot {
  uint64_t Address : 48;
};

__attribute__((noinline)) void keep(struct Slot *To, Hook *Target) {
  To->Address = (uintptr_t)Target;
}
__attribute__((noinline)) int fire(struct Slot *From) {
  return (*(Hook *)(uintptr_t)From->Address)();
}

int main(void) {
  struct Slot Kept;
  Hook Target = wanted;
  keep(&Kept, &Target);
  return fire(&Kept);
}
