// A copy starts at a narrow member, and covers the pointer after it.
// RUN: %{from-ir} | FileCheck %s --implicit-check-not=decoy
// RUN: %{from-plugin} | FileCheck %s --implicit-check-not=decoy
// RUN: %{from-optimised-ir} | FileCheck %s

// CHECK: {{^}}fire wanted indirect

#include <stddef.h>
#include <string.h>

typedef int (*Hook)(void);
int wanted(void) { return 0; }
int decoy(void) { return 1; }
Hook Parked = decoy;

struct Task {
  int Id, Flags;
  Hook Run;
};

__attribute__((noinline)) void copyTail(struct Task *To, struct Task *From) {
  memcpy(&To->Flags, &From->Flags, sizeof *To - offsetof(struct Task, Flags));
}
__attribute__((noinline)) int fire(struct Task *Copy) { return Copy->Run(); }

int main(void) {
  struct Task Original = {1, 2, wanted}, Copy;
  copyTail(&Copy, &Original);
  return fire(&Copy);
}
