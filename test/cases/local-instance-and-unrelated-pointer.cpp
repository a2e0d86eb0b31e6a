// RTA keeps a class that never leaves its function, and a function held by an unrelated pointer.
#define NOINLINE __attribute__((noinline))

struct Shape {
  virtual int sides() = 0;
};
struct Square : Shape {
  NOINLINE int sides() override { return 4; }
};
struct Decoy_xta_Line : Shape {
  int sides() override;
};
int Decoy_xta_Line::sides() { return 1; }

NOINLINE int twice(int x) { return 2 * x; }
NOINLINE int decoy_steensgaard(int x) { return -x; }

int (*volatile used)(int);
int (*volatile unrelated)(int);

NOINLINE void elsewhere() {
  [[maybe_unused]] Decoy_xta_Line line;
  unrelated = decoy_steensgaard;
}

NOINLINE int count(Shape *shape) { return shape->sides() + 1; }
NOINLINE int apply(int x) { return used(x) + 1; }

int main() {
  elsewhere();
  Square square;
  used = twice;
  return apply(count(&square)) != 11;
}
