// Link-time optimisation keeps the facts and gives the same code, also when the
// user has asked for the type tests that the plugin reads.
// DEFINE: %{flags} =
// DEFINE: %{compare} = \
// DEFINE:   %clangxx -O2 %{flags} -fuse-ld=lld %s -o %t.plain && \
// DEFINE:   %clangxx -O2 %{flags} -fuse-ld=lld -fplugin=%pta_plugin %s -o %t && \
// DEFINE:   llvm-objdump -d %t.plain | tail -n +3 > %t.txt && \
// DEFINE:   llvm-objdump -d %t | tail -n +3 | diff %t.txt - && \
// DEFINE:   %pta graph --format=tsv %t | FileCheck %s
// REDEFINE: %{flags} = -flto
// RUN: %{compare}
// REDEFINE: %{flags} = -flto=thin
// RUN: %{compare}
// REDEFINE: %{flags} = -flto -ffat-lto-objects
// RUN: %{compare}
// REDEFINE: %{flags} = -flto -fvisibility=hidden -fwhole-program-vtables
// RUN: %{compare}
// REDEFINE: %{flags} = -flto -fvisibility=hidden -fsanitize=cfi-vcall \
// REDEFINE:   -fno-sanitize-ignorelist
// RUN: %{compare}

// CHECK: main _ZN7Derived3runEv virtual

struct Base {
  virtual int run() { return 1; }
};
struct Derived : Base {
  int run() override { return 0; }
};

int main() {
  Base *volatile Object = new Derived;
  return Object->run();
}
