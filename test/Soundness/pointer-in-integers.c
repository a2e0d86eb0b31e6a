// A pointer survives being masked and split over two 32-bit fields.
// RUN: %{from-ir} | FileCheck %s --implicit-check-not=decoy
// RUN: %{from-plugin} | FileCheck %s --implicit-check-not=decoy
// RUN: %{from-optimised-ir} | FileCheck %s

// CHECK: {{^}}fire wanted indirect

typedef int (*Hook)(void);
int wanted(void) { return 0; }
int decoy(void) { return 1; }

struct Halves {
  unsigned High, Low;
} Saved;
Hook Parked = decoy;

__attribute__((noinline)) void save(Hook Call) {
  unsigned long Bits = (unsigned long)Call ^ 0x55;
  Saved.High = Bits >> 32;
  Saved.Low = Bits;
}

__attribute__((noinline)) int fire(void) {
  return ((Hook)(((unsigned long)Saved.High << 32 | Saved.Low) ^ 0x55))();
}

int main(void) {
  save(wanted);
  return fire();
}
