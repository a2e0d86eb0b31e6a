// cha keeps every overrider under the static class, whether or not a reachable
// function makes one, and removes those of a sibling class.
// RUN: %{build} && %{targets} cha | %{check}

// CHECK: cha count: Square::sides Triangle::sides

struct Shape {
  virtual int sides() = 0;
};
struct Polygon : Shape {};
struct Square : Polygon {
  int sides() override { return 4; }
};
struct Triangle : Polygon {
  int sides() override { return 3; }
};
struct Circle : Shape {
  int sides() override { return 0; }
};

Shape *unused() { return new Triangle; }
int count(Polygon &Any) { return Any.sides(); }
int main() {
  Circle Round;
  Square Made;
  return count(Made) != 4;
}
