// selective keeps the products of a factory apart. It keeps what one object is
// given by two calls.
// RUN: %{build} && %{targets} andersen selective | grep ' count:' | %{check}

// CHECK:      andersen count: OtherProduct::sides Replaced::sides Wanted::sides
// CHECK-NEXT: selective count: Replaced::sides Wanted::sides

struct Shape {
  virtual int sides() = 0;
};
struct Wanted : Shape {
  int sides() override { return 0; }
};
struct Replaced : Shape {
  int sides() override { return 1; }
};
struct OtherProduct : Shape {
  int sides() override { return 1; }
};
struct Box {
  Shape *Held;
};

void fill(Box *Empty, Shape *Any) { Empty->Held = Any; }
void (*Filler)(Box *, Shape *) = fill; // Keeps andersen from cloning.
Box *pack(Shape *Any) {
  Box *Fresh = new Box;
  Filler(Fresh, Any);
  return Fresh;
}
int count(Box *Any) { return Any->Held->sides(); }
int main() {
  pack(new OtherProduct);
  Box *Used = pack(new Replaced);
  Used->Held = new Wanted;
  return count(Used);
}
