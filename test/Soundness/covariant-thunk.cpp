// The pointer that a covariant thunk adjusts is still a receiver.
// RUN: %{from-ir} | FileCheck %s --implicit-check-not=decoy
// RUN: %{from-plugin} | FileCheck %s --implicit-check-not=decoy
// RUN: %{from-optimised-ir} | FileCheck %s

// CHECK: {{^}}draw _ZThn8_N6Button5paintEv {{virtual|indirect}}

struct Named {
  virtual int decoy() { return 1; }
};
struct Widget {
  virtual int paint() { return 2; }
};
struct Button : Named, Widget {
  int paint() override { return 0; }
};
struct Factory {
  virtual Widget *make() = 0;
};
struct ButtonFactory : Factory {
  Button *make() override { return new Button; }
};

extern "C" __attribute__((noinline)) int draw(Factory &From) {
  return From.make()->paint();
}

int main() {
  ButtonFactory Buttons;
  return draw(Buttons);
}
