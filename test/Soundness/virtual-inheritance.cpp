// A callback in a shared virtual base is stored through one side of a diamond
// and read through the other.
// RUN: %{from-ir} | FileCheck %s --implicit-check-not=decoy
// RUN: %{from-plugin} | FileCheck %s --implicit-check-not=decoy
// RUN: %{from-optimised-ir} | FileCheck %s

// CHECK: {{^}}fire wanted indirect

extern "C" int wanted() { return 0; }
extern "C" int decoy() { return 1; }

struct Shared {
  long Count;
  int (*Call)();
  int (*Spare)();
};
struct Left : virtual Shared {
  long Width;
};
struct Right : virtual Shared {
  long Height;
};
struct Both : Left, Right {};

__attribute__((noinline)) void arm(Left &Side) {
  Side.Call = wanted;
  Side.Spare = decoy;
}

extern "C" __attribute__((noinline)) int fire(Right &Side) {
  return Side.Call();
}

int main() {
  Both Object;
  arm(Object);
  return fire(Object);
}
