// A site that could call anything makes the list doubtful, and says so.
// RUN: %clang -fplugin=%pta_plugin %s -o %t
// RUN: sh -c '"$0" dead --tier=direct "$1"; echo status $?' %pta %t | FileCheck %s
// RUN: %pta dead %t | FileCheck %s --check-prefix=SOLVED

// CHECK:      1 function not reachable under direct
// CHECK-NEXT: some may run after all, because of
// CHECK-NEXT:   a call that the tier does not resolve at {{.*}} in main
// CHECK-NEXT: status 3
// SOLVED: 0 functions not reachable under andersen
void callback(void) {}
void (*Pointer)(void) = callback;
int main(void) { Pointer(); }
