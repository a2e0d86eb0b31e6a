// An exact path comes before a shorter one that is conservative, unless it is
// too long.
// RUN: %clangxx -fplugin=%pta_plugin %s -o %t
// RUN: %pta path --to goal %t | FileCheck %s
// RUN: %pta path --to goal --max-depth=2 %t | FileCheck %s --check-prefix=SHORT

// CHECK:      path 1: 3 calls, exact
// CHECK-NEXT:   main at
// CHECK-NEXT:     -> first() at {{.*}} [direct]
// CHECK-NEXT:     -> second() at {{.*}} [direct]
// CHECK-NEXT:     -> goal() at {{.*}} [direct]
// CHECK:      path 2: 1 call, 1 conservative
// CHECK-NEXT:   main at
// CHECK-NEXT:     -> goal() at {{.*}} [indirect, conservative: 1 of 2; andersen
// CHECK-EMPTY:
// CHECK-NEXT: goal from the roots: reachable under andersen, by an exact path
// CHECK-NOT:  truncated

// SHORT:      path 1: 1 call, 1 conservative
// SHORT:      reachable under andersen, by a conservative path
// SHORT-NEXT: truncated by --max-depth=2
void goal() {}
void other() {}
void second() { goal(); }
void first() { second(); }
int main(int Count, char **) {
  (Count ? goal : other)();
  first();
}
