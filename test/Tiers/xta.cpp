// xta removes a class that stays in another function. It has one set for each
// function, so it keeps a class that the caller makes and does not pass.
// RUN: %{build} && %{targets} rta xta | %{check}

// CHECK:      rta count: Beside::sides Elsewhere::sides Wanted::sides
// CHECK-NEXT: xta count: Beside::sides Wanted::sides

struct Shape {
  virtual int sides() = 0;
};
struct Wanted : Shape {
  int sides() override { return 0; }
};
struct Beside : Shape {
  int sides() override { return 1; }
};
struct Elsewhere : Shape {
  int sides() override { return 1; }
};

void elsewhere() { Elsewhere Local; }
int count(Shape &Any) { return Any.sides(); }
int main() {
  elsewhere();
  Beside Aside;
  Wanted Made;
  return count(Made);
}
