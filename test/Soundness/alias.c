// A call through the address of an alias is an edge to its aliasee.
// RUN: %{from-ir} | FileCheck %s --implicit-check-not=decoy
// RUN: %{from-plugin} | FileCheck %s --implicit-check-not=decoy
// RUN: %{from-optimised-ir} | FileCheck %s

// CHECK: {{^}}fire wanted indirect

typedef int (*Hook)(void);
int wanted(void) { return 0; }
int decoy(void) { return 1; }
int nickname(void) __attribute__((alias("wanted")));
int unused(void) __attribute__((alias("decoy")));

__attribute__((noinline)) int fire(Hook Call) { return Call(); }

Hook volatile Chosen = nickname;

int main(void) { return fire(Chosen); }
