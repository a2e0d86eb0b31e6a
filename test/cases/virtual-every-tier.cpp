// One virtual call has a false target for each precision tier to remove.
struct Shape {
  virtual int area() const = 0;
};
struct Square : Shape {
  int area() const override;
};
struct Decoy_rta_NeverMade : Shape {
  int area() const override;
};
struct Decoy_vta_NeverPassed : Shape {
  int area() const override;
};
struct Decoy_andersen_OtherBox : Shape {
  int area() const override;
};
struct Decoy_ctx_SameSetter : Shape {
  int area() const override;
};
struct Decoy_cha_Unrelated {
  virtual int area() const;
};

int Square::area() const { return 4; }
int Decoy_rta_NeverMade::area() const { return 5; }
int Decoy_vta_NeverPassed::area() const { return 6; }
int Decoy_andersen_OtherBox::area() const { return 7; }
int Decoy_ctx_SameSetter::area() const { return 8; }
int Decoy_cha_Unrelated::area() const { return 9; }

struct Box {
  Shape *shape;
  [[gnu::noinline]] void set(Shape *s) { shape = s; }
};

Box used, same_setter, other;
Shape *volatile parked;
Decoy_cha_Unrelated *volatile parked_unrelated;

[[gnu::noinline]] int measure(const Box &b) { return b.shape->area() + 1; }

int main() {
  parked_unrelated = new Decoy_cha_Unrelated;
  parked = new Decoy_vta_NeverPassed;
  other.shape = new Decoy_andersen_OtherBox;
  same_setter.set(new Decoy_ctx_SameSetter);
  used.set(new Square);
  return measure(used) != 5;
}
