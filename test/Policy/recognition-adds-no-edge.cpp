// A recognised test gets only the arguments that its framework passes, and one
// that nothing runs stays unreachable.
// RUN: %clangxx -fplugin=%pta_plugin %s -o %t
// RUN: %pta graph --format=tsv %t | cut -f 1-4 | cut -d ' ' -f 1 \
// RUN:   | FileCheck %s --match-full-lines

// CHECK:      caller callee kind provenance
// CHECK-NEXT: <root> _Z19DOCTEST_ANON_FUNC_1PFvvE root test
// CHECK-NEXT: <root> main root main
// CHECK-NEXT: _Z19DOCTEST_ANON_FUNC_1PFvvE _Z6passedv indirect andersen
// CHECK-NEXT: main _Z19DOCTEST_ANON_FUNC_1PFvvE direct direct
// CHECK-NOT:  {{.+}}

void passed() {}
void DOCTEST_ANON_FUNC_1(void (*Action)()) { Action(); }
void DOCTEST_ANON_FUNC_2() { passed(); }
int main() { DOCTEST_ANON_FUNC_1(passed); }
