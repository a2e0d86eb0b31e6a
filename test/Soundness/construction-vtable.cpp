// While a base with a virtual base is built, its own override is called through
// a construction vtable.
// RUN: %{from-ir} | FileCheck %s
// RUN: %{from-plugin} | FileCheck %s
// RUN: %{from-optimised-ir} | FileCheck %s

// CHECK: {{^}}probe _ZTv0_n24_N6Middle5stageEv {{virtual|indirect}}

struct Root {
  virtual int stage() { return 1; }
  long Id;
};

extern "C" __attribute__((noinline)) int probe(Root &Object) {
  return Object.stage();
}

struct Middle : virtual Root {
  Middle() : Seen(probe(*this)) {}
  int stage() override { return 0; }
  int Seen;
};
struct Leaf : Middle {
  int stage() override { return 2; }
};

int main() { return Leaf().Seen; }
