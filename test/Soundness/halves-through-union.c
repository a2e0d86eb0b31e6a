// A union splits a pointer into two arguments, as callers of makecontext do.
// RUN: %{from-ir} | FileCheck %s --implicit-check-not=decoy
// RUN: %{from-plugin} | FileCheck %s --implicit-check-not=decoy
// RUN: %{from-optimised-ir} | FileCheck %s

// CHECK: {{^}}fire wanted indirect

typedef int (*Hook)(void);
int wanted(void) { return 0; }
int decoy(void) { return 1; }
Hook Parked = decoy;

union Halves {
  Hook Whole;
  int Half[2];
};

__attribute__((noinline)) int fire(int Low, int High) {
  union Halves Joined;
  Joined.Half[0] = Low;
  Joined.Half[1] = High;
  return Joined.Whole();
}

int main(void) {
  union Halves Split = {wanted};
  return fire(Split.Half[0], Split.Half[1]);
}
