// Without RTTI, vtables alone tell a class that arrives from one that is only
// made.
// REDEFINE: %{flags} = -fno-rtti
// RUN: %{from-ir} | FileCheck %s --implicit-check-not=decoyNode6weight
// RUN: %{from-plugin} | FileCheck %s --implicit-check-not=decoyNode6weight
// RUN: %{from-optimised-ir} | FileCheck %s

// CHECK: {{^}}visit _ZN4Leaf6weightEv {{virtual|indirect}}

struct Node {
  virtual int weight() = 0;
};
struct Leaf : Node {
  int weight() override { return 0; }
};
struct decoyNode : Node {
  int weight() override { return 1; }
};
Node *Parked;

extern "C" __attribute__((noinline)) int visit(Node &Item) {
  return Item.weight();
}

int main() {
  Parked = new decoyNode;
  return visit(*new Leaf);
}
