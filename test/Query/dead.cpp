// Only functions that the user wrote are dead, each once, and only if none of
// its variants or instances runs.
// RUN: %clangxx -fplugin=%pta_plugin %s -o %t
// RUN: %pta dead %t | FileCheck %s
// RUN: %clangxx -g -c -emit-llvm %s -o %t.bc
// RUN: %pta dead %t.bc | FileCheck %s
#include <string>
#include <vector>

// CHECK: no root reaches:
struct Named {
  virtual int id() { return 0; }
};
struct Shape {
  virtual ~Shape();
  virtual int area() = 0;
  // CHECK-NEXT: dead.cpp:[[@LINE+1]]: Shape::sides() [virtual]
  virtual int sides() { return 0; }
};
Shape::~Shape() {}
struct Square : Named, Shape {
  Square();
  explicit Square(int);
  int area() override { return 1; }
  // CHECK-NEXT: dead.cpp:[[@LINE+1]]: Square::sides() [virtual]
  int sides() override { return 4; }
};
Square::Square() {}
// CHECK-NEXT: dead.cpp:[[@LINE+1]]: Square::Square(int)
Square::Square(int) {}

struct Implicit {
  std::vector<std::string> Lines;
};
struct Written {
  // CHECK-NEXT: dead.cpp:[[@LINE+1]]: Written::Written()
  Written() {
    Text = "a"; // On a line of its own.
  }
  std::string Text;
};
template <typename T> T twice(T Value) { return Value + Value; }
// CHECK-NEXT: dead.cpp:[[@LINE+1]]: half<{{.*}}>(
template <typename T> T half(T Value) { return Value / 2; }

// CHECK-NEXT: dead.cpp:[[@LINE+1]]: unused()
double unused() {
  Implicit First, Second = First;
  First = Second;
  Written Third;
  // CHECK-NEXT: dead.cpp:[[@LINE+1]]: unused()::$_0::operator()() const
  void (*Pointer)() = [] {};
  return twice(1.0) + half(1) + half(1.0);
}
// CHECK-EMPTY:
// CHECK-NEXT: 7 functions not reachable under andersen

int main() {
  Square One;
  Shape &Any = One;
  Named &Name = One;
  return twice(Any.area()) + Name.id();
}
