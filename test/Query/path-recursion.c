// A path from a function to itself needs a call.
// RUN: %clang -fplugin=%pta_plugin %s -o %t
// RUN: %pta path --from even --to even %t | FileCheck %s
// RUN: %pta path --from main --to main %t | FileCheck %s --check-prefix=NONE

// CHECK:      even at
// CHECK-NEXT:   -> odd at
// CHECK-NEXT:   -> even at
// NONE: main from main: not reachable under andersen
int odd(int);
int even(int N) { return N ? odd(N - 1) : 1; }
int odd(int N) { return N ? even(N - 1) : 0; }
int main(void) { return even(4); }
