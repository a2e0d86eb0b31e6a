// rta removes the classes and addresses that only unreachable code makes. It
// keeps those of reachable code, even if they never get to the call.
// RUN: %{build} && %{targets} cha rta | %{check}

// CHECK:      cha call: dead idle wanted
// CHECK-NEXT: cha count: Dead::sides Idle::sides Wanted::sides
// CHECK-NEXT: rta call: idle wanted
// CHECK-NEXT: rta count: Idle::sides Wanted::sides

struct Shape {
  virtual int sides() = 0;
};
struct Wanted : Shape {
  int sides() override { return 0; }
};
struct Idle : Shape {
  int sides() override { return 1; }
};
struct Dead : Shape {
  int sides() override { return 2; }
};
int wanted() { return 0; }
int idle() { return 1; }
int dead() { return 2; }
int (*Parked)();

void unused() {
  Dead Never;
  Parked = dead;
}
int count(Shape &Any) { return Any.sides(); }
int call(int (*Any)()) { return Any(); }
int main() {
  Idle Aside;
  Wanted Made;
  Parked = idle;
  return count(Made) + call(wanted);
}
