// A pointer is boxed in a NaN, and returned and passed as a double.
// RUN: %{from-ir} | FileCheck %s --implicit-check-not=decoy
// RUN: %{from-plugin} | FileCheck %s --implicit-check-not=decoy
// RUN: %{from-optimised-ir} | FileCheck %s

// CHECK: {{^}}fire wanted indirect

typedef int (*Hook)(void);
int wanted(void) { return 0; }
int decoy(void) { return 1; }
union Value {
  double Real;
  unsigned long Bits;
};
Hook Parked = decoy;

__attribute__((noinline)) double box(Hook Call) {
  return (union Value){.Bits = (unsigned long)Call | 0xfffcUL << 48}.Real;
}

__attribute__((noinline)) int fire(double Boxed) {
  return ((Hook)((union Value){.Real = Boxed}.Bits & ~0UL >> 16))();
}

int main(void) { return fire(box(wanted)); }
