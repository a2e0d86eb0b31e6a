// A virtual call reaches only subclasses of the receiver's static class.
// RUN: %clangxx -fplugin=%pta_plugin -S -emit-llvm %s -o - \
// RUN:   | opt -load-pass-plugin=%pta_plugin -disable-output \
// RUN:     -passes='print<pta-callgraph><rta>' 2>&1 | FileCheck %s

struct Base {
  virtual ~Base() = default;
  virtual void run() {}
  virtual void operator()() {}
};
struct Left : Base {};
struct Leaf : Left {
  void run() override {}
  void operator()() override {}
};
namespace {
struct Right : Base {};
struct Twig : Right {
  void run() override {}
  void operator()() override {}
};
} // namespace

// CHECK-LABEL: function @onLeft
// CHECK-NEXT: -> {@_ZN4Base3runEv, @_ZN4Leaf3runEv}{{$}}
// CHECK-NEXT: -> {@_ZN4BaseclEv, @_ZN4LeafclEv}{{$}}
// CHECK-NEXT: -> {@_ZN4LeafD0Ev, @_ZN4LeftD0Ev}{{$}}
extern "C" void onLeft(Left *Object) {
  Object->run();
  (*Object)();
  delete Object;
}

// CHECK-LABEL: function @onLocalClass
// CHECK-NEXT: -> {@_ZN12_GLOBAL__N_14Twig3runEv, @_ZN4Base3runEv}{{$}}
extern "C" void onLocalClass(Right &Object) { Object.run(); }

// Both calls have one position, so each must allow for the other's class.
// CHECK-LABEL: function @inMacro
// CHECK-NEXT: -> {@_ZN12_GLOBAL__N_14Twig3runEv, {{.*}}@_ZN4Leaf3runEv}
// CHECK-NEXT: -> {@_ZN12_GLOBAL__N_14Twig3runEv, {{.*}}@_ZN4Leaf3runEv}
#define RUN_BOTH (First.run(), Second.run())
extern "C" void inMacro(Left &First, Right &Second) { RUN_BOTH; }

int main() {
  Leaf *First = new Leaf;
  Twig Second;
  inMacro(*First, Second);
  onLocalClass(Second);
  onLeft(First);
}
