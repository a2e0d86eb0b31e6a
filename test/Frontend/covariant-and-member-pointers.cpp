// Source types ignore the class of a method, and a covariant result.
// RUN: %clangxx -fplugin=%pta_plugin -S -emit-llvm %s -o - \
// RUN:   | opt -load-pass-plugin=%pta_plugin -disable-output \
// RUN:     -passes='print<pta-callgraph><rta>' 2>&1 | FileCheck %s

struct Base {
  virtual Base *clone() { return this; }
};
struct Derived : Base {
  Derived *clone() override { return this; }
  int size(Base *) { return 0; }
};

// CHECK-LABEL: function @main
int main() {
  Base *Object = new Derived;
  // CHECK-NEXT: -> {{{.*}}@_ZN7Derived5cloneEv}
  Object->clone();
  Base *(Base::*Clone)() = &Base::clone;
  // CHECK-NEXT: -> {{{.*}}@_ZN7Derived5cloneEv
  (Object->*Clone)();
  auto Size = static_cast<int (Base::*)(Base *)>(&Derived::size);
  // CHECK-NEXT: -> {{{.*}}@_ZN7Derived4sizeEP4Base
  return (Object->*Size)(Object);
}
