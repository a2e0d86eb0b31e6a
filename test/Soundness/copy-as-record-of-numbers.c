// A record of small numbers is assigned in order to copy one with a pointer.
// RUN: %{from-ir} | FileCheck %s --implicit-check-not=decoy
// RUN: %{from-plugin} | FileCheck %s --implicit-check-not=decoy
// RUN: %{from-optimised-ir} | FileCheck %s

// CHECK: {{^}}fire wanted indirect

typedef int (*Hook)(void);
int wanted(void) { return 0; }
int decoy(void) { return 1; }
Hook Parked = decoy;

struct Task {
  long Id;
  Hook Run;
};
struct __attribute__((may_alias)) Block {
  int A, B, C, D;
};

__attribute__((noinline)) void copy(struct Block *To, struct Block *From) {
  struct Block Held = *From;
  *To = Held;
}
__attribute__((noinline)) int fire(struct Task *Copy) { return Copy->Run(); }

int main(void) {
  struct Task Original = {1, wanted}, Copy;
  copy((void *)&Copy, (void *)&Original);
  return fire(&Copy);
}
