// Classes from a header that was precompiled without the plugin are known.
// RUN: split-file %s %t
// RUN: %clangxx -x c++-header %t/shapes.h -o %t/shapes.pch
// RUN: %clangxx -fplugin=%pta_plugin -include-pch %t/shapes.pch \
// RUN:   -S -emit-llvm %t/main.cpp -o - \
// RUN:   | opt -load-pass-plugin=%pta_plugin -disable-output \
// RUN:     -passes='print<pta-callgraph><rta>' 2>&1 | FileCheck %s

// CHECK: -> {@_ZN6Square4areaEv}{{$}}

//--- shapes.h
struct Shape {
  virtual int area() = 0;
};
struct Square : Shape {
  int area() override { return 4; }
};
struct Circle : Shape {
  int area() override { return 3; }
};
inline int measure(Square &Object) { return Object.area(); }

//--- main.cpp
int main() {
  Square First;
  Circle Second;
  return measure(First);
}
