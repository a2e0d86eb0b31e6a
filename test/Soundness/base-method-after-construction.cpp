// A base's method is not a target merely because its constructor ran.
// RUN: %{from-ir} | FileCheck %s --implicit-check-not=decoyBase6answer
// RUN: %{from-plugin} | FileCheck %s --implicit-check-not=decoyBase6answer
// RUN: %{from-optimised-ir} | FileCheck %s

// CHECK: {{^}}ask _ZN7Derived6answerEv {{virtual|indirect}}

struct decoyBase {
  virtual int answer() { return 1; }
};
struct Derived : decoyBase {
  int answer() override { return 0; }
};

extern "C" __attribute__((noinline)) int ask(decoyBase &Object) {
  return Object.answer();
}

int main() { return ask(*new Derived); }
