// When the optimiser makes one call of two, it has the targets of both.
// RUN: %clangxx -O2 -fplugin=%pta_plugin -S -emit-llvm %s -o - \
// RUN:   | opt -load-pass-plugin=%pta_plugin -passes='print<pta-callgraph>' \
// RUN:     -disable-output 2>&1 | FileCheck %s

extern "C" {
void first() {}
void second() {}
void (*One)() = first;
void (*Two)() = second;
volatile int Caught;

// CHECK-LABEL: function @calls
// CHECK-NEXT: -> {@first, @second}
[[gnu::noinline]] void calls(bool Which, void (*A)(), void (*B)()) {
  if (Which)
    A();
  else
    B();
}

// CHECK-LABEL: function @invokes
// CHECK-NEXT: -> {@first, @second}
[[gnu::noinline]] void invokes(bool Which, void (*A)(), void (*B)()) {
  try {
    if (Which)
      A();
    else
      B();
  } catch (...) {
    Caught = 1;
  }
}
}

int main(int Count, char **) {
  calls(Count > 1, One, Two);
  invokes(Count > 1, One, Two);
}
