// A slot of a relative vtable is a 32-bit offset, read by an intrinsic.
// REDEFINE: %{flags} = -fexperimental-relative-c++-abi-vtables -fno-rtti
// RUN: %{from-ir} | FileCheck %s --implicit-check-not=decoy
// RUN: %{from-plugin} | FileCheck %s --implicit-check-not=decoy
// RUN: %{from-optimised-ir} | FileCheck %s

// CHECK: {{^}}tick _ZN5Timer4fireEv {{virtual|indirect}}

struct Event {
  virtual int decoy() { return 1; }
  virtual int fire() = 0;
};
struct Timer : Event {
  int fire() override { return 0; }
};

extern "C" __attribute__((noinline)) int tick(Event &Next) {
  return Next.fire();
}

int main() {
  Timer Alarm;
  return tick(Alarm);
}
