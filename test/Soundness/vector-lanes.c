// Pointers move through a vector load, a shuffle and a vector store.
// RUN: %{from-ir} | FileCheck %s --implicit-check-not=decoy
// RUN: %{from-plugin} | FileCheck %s --implicit-check-not=decoy
// RUN: %{from-optimised-ir} | FileCheck %s

// CHECK: {{^}}fire wanted indirect

typedef int (*Hook)(void);
int wanted(void) { return 0; }
int decoy(void) { return 1; }
typedef long Lanes __attribute__((vector_size(16), aligned(8), may_alias));
Hook From[2] = {wanted}, To[2], Parked = decoy;

__attribute__((noinline)) void reverse(Lanes *Out, const Lanes *In) {
  *Out = __builtin_shufflevector(*In, *In, 1, 0);
}

__attribute__((noinline)) int fire(void) { return To[1](); }

int main(void) {
  reverse((Lanes *)To, (Lanes *)From);
  return fire();
}
