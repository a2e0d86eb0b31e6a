// What only tests reach is listed apart, even if main runs the tests.
// RUN: %clang -fplugin=%pta_plugin %s -o %t
// RUN: %pta dead --test-root 'test_*' %t | FileCheck %s

// CHECK:       no root reaches:
// CHECK-NEXT:    : unused
// CHECK-EMPTY:
// CHECK-NEXT:  only tests reach:
// CHECK-NEXT:    : reset
// CHECK-NEXT:    : dump
// CHECK-EMPTY:
// CHECK-NEXT:  1 function not reachable under andersen, and 2 reachable only from tests
void unused(void) {}
void shared(void) {}
void reset(void) {}
void dump(void) {}
void test_reset(void) { reset(), shared(); }
void test_dump(void) { dump(); }
int main(void) { shared(), test_dump(); }
