// A callback of unseen code is followed. A library function that unseen code
// is handed has no edge, and makes the answer unknown.
// RUN: %clang -fplugin=%pta_plugin -c %s -o %t.o
// RUN: %pta path --from main --to handler %t.o | FileCheck %s
// RUN: not %pta path --to system %t.o | FileCheck %s --check-prefix=HANDED

// CHECK:      -> on_line at {{.*}} [direct]
// CHECK-NEXT: -> <external> [no facts and no model]
// CHECK-NEXT: -> handler [callback, conservative: unseen code may call it
// HANDED:      unknown under andersen because of
// HANDED-NEXT: the address of system
int system(const char *);
void on_line(int (*)(const char *));
static int handler(const char *Line) { return 0; }
int main(void) {
  on_line(handler);
  on_line(system);
}
