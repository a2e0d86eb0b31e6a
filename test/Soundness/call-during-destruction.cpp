// A call from a base's destructor reaches the base's method.
// RUN: %{from-ir} | FileCheck %s
// RUN: %{from-plugin} | FileCheck %s
// RUN: %{from-optimised-ir} | FileCheck %s

// CHECK: {{^}}probe _ZN4Base5stageEv {{virtual|indirect}}

struct Base {
  virtual int stage() { return 0; }
  virtual ~Base();
};
struct Derived : Base {
  int stage() override { return 1; }
};
int Result = 2;

extern "C" __attribute__((noinline)) void probe(Base &Object) {
  Result = Object.stage();
}
Base::~Base() { probe(*this); }

int main() {
  Base *volatile Object = new Derived;
  delete Object;
  return Result;
}
