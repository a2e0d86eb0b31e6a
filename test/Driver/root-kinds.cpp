// Each root has a kind, and unknown callers pass what they like to added roots.
// RUN: %clangxx -fplugin=%pta_plugin %s -o %t
// RUN: %pta graph --format=tsv --root 'app::*' --test-root check %t | FileCheck %s
// RUN: not %pta graph --test-root chekc %t 2>&1 | FileCheck %s --check-prefix=TYPO

// CHECK: <root> _Z5checkv root test
// CHECK-NEXT: <root> _Z5earlyv root initializer
// CHECK-NEXT: <root> _ZN3app6handleEPFvvE root user
// CHECK-NEXT: <root> main root main
// CHECK-NEXT: _ZN3app6handleEPFvvE <external> indirect
// TYPO: 'chekc' matches no function
namespace app {
void handle(void (*Reply)()) { Reply(); }
} // namespace app
void check() {}
[[gnu::constructor]] void early() {}
int main() {}
