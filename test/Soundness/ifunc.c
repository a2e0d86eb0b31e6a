// A call to an ifunc reaches what its resolver returns, and the resolver runs.
// RUN: %{from-ir} | FileCheck %s --implicit-check-not=decoy
// RUN: %{from-plugin} | FileCheck %s --implicit-check-not=decoy
// RUN: %{from-optimised-ir} | FileCheck %s

// CHECK: {{.*}} choose {{[a-z]+}}
// CHECK: {{^}}fire wanted {{direct|indirect}}

typedef int (*Hook)(void);
int wanted(void) { return 0; }
int decoy(void) { return 1; }
Hook Parked = decoy;
int Supported = 1;
static Hook choose(void) { return Supported ? wanted : 0; }
int chosen(void) __attribute__((ifunc("choose")));

__attribute__((noinline)) int fire(void) { return chosen(); }

int main(void) { return fire(); }
