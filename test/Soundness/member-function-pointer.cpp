// One call through a member pointer reaches a plain method by address and a
// virtual one by slot.
// RUN: %{from-ir} | FileCheck %s --implicit-check-not=decoy
// RUN: %{from-plugin} | FileCheck %s --implicit-check-not=decoy
// RUN: %{from-optimised-ir} | FileCheck %s

// CHECK: {{^}}press _ZN3Pad4downEv {{virtual|indirect}}
// CHECK: {{^}}press _ZN4Keys2upEv {{virtual|indirect}}

struct Keys {
  int up() { return 1; }
  virtual int down() { return 5; }
  int decoy() { return 7; }
};
struct Pad : Keys {
  int down() override { return -1; }
};
int (Keys::*Parked)();

extern "C" __attribute__((noinline)) int press(Keys &On, int (Keys::*Key)()) {
  return (On.*Key)();
}

int main() {
  Pad Device;
  Parked = &Keys::decoy;
  return press(Device, &Keys::up) + press(Device, &Keys::down);
}
