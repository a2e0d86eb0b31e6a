// When it optimises, Clang puts the destructor of a smaller base in the vtable.
// RUN: %{from-plugin} | FileCheck %s

// CHECK: {{^}}destroy _ZN4BaseD2Ev virtual

struct Base {
  virtual ~Base() {}
};
struct Other {
  virtual int other() { return 0; }
};
struct Made : Base, Other {};

extern "C" __attribute__((noinline)) void destroy(Made *Object) {
  Object->~Made();
}

int main() { destroy(new Made); }
