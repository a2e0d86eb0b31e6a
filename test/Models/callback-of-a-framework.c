// A user's model says which argument is called, and with what.
// RUN: split-file %s %t && %clang -S -emit-llvm %t/main.c -o %t/main.ll
// RUN: %pta graph --format=tsv --models %t/models.yaml %t/main.ll 2>&1 \
// RUN:   | cut -f1-3 | FileCheck %s --match-full-lines

// CHECK:      <root> main root
// CHECK-NEXT: add_timer on_timer callback
// CHECK-NEXT: main add_timer direct
// CHECK-NEXT: on_timer ring indirect
// CHECK-NEXT: pta: no gaps

//--- main.c
struct alarm {
  void (*action)(void);
};
void add_timer(void (*ignored)(void), double seconds, void (*)(void *), void *);

void ring(void) {}
void unused(void) {}
void on_timer(void *data) { ((struct alarm *)data)->action(); }

int main(void) {
  struct alarm morning = {ring};
  add_timer(unused, 1.5, on_timer, &morning);
}

// clang-format off
//--- models.yaml
models:
  - names: add_timer
    effects: call arg1(arg2)
