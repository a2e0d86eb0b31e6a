// Entries that only the linker gathers are read between the section's bounds.
// RUN: %{from-ir} | FileCheck %s --implicit-check-not=decoy
// RUN: %{from-plugin} | FileCheck %s --implicit-check-not=decoy
// RUN: %{from-optimised-ir} | FileCheck %s

// CHECK: {{^}}fire wanted indirect

typedef int (*Hook)(void);
int wanted(void) { return 0; }
int decoy(void) { return 1; }
static Hook Entry __attribute__((used, section("hooks"))) = wanted;
Hook Parked = decoy;
extern Hook __start_hooks[], __stop_hooks[];

__attribute__((noinline)) int fire(void) {
  int Result = 1;
  for (Hook *At = __start_hooks; At != __stop_hooks; ++At)
    Result = (*At)();
  return Result;
}

int main(void) { return fire(); }
