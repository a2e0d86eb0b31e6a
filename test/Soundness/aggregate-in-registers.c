// A two-word struct is returned in registers, and passed on in them, where its
// fields stay apart.
// RUN: %{from-ir} | FileCheck %s --implicit-check-not=decoy
// RUN: %{from-plugin} | FileCheck %s --implicit-check-not=decoy
// RUN: %{from-optimised-ir} | FileCheck %s

// CHECK: {{^}}fire wanted indirect

typedef int (*Hook)(void);
int wanted(void) { return 0; }
int decoy(void) { return 1; }

struct Pair {
  Hook Spare, Call;
};

__attribute__((noinline)) struct Pair make(Hook Call) {
  return (struct Pair){0, Call};
}

__attribute__((noinline)) int fire(struct Pair Given) { return Given.Call(); }

int main(void) {
  struct Pair Made = make(wanted);
  Made.Spare = decoy;
  return fire(Made);
}
