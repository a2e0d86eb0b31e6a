// Functions that see only integers split an address into bytes and join them.
// RUN: %{from-ir} | FileCheck %s --implicit-check-not=decoy
// RUN: %{from-plugin} | FileCheck %s --implicit-check-not=decoy
// RUN: %{from-optimised-ir} | FileCheck %s

// CHECK: {{^}}fire wanted indirect

#include <stdint.h>

typedef int (*Hook)(void);
int wanted(void) { return 0; }
int decoy(void) { return 1; }
Hook Parked = decoy;

__attribute__((noinline)) void put(unsigned char *To, uint64_t Word) {
  for (int I = 0; I < 8; ++I)
    To[I] = Word >> 8 * I;
}
__attribute__((noinline)) uint64_t get(const unsigned char *From) {
  uint64_t Word = 0;
  for (int I = 0; I < 8; ++I)
    Word |= (uint64_t)From[I] << 8 * I;
  return Word;
}
__attribute__((noinline)) int fire(const unsigned char *From) {
  return ((Hook)get(From))();
}

int main(void) {
  unsigned char Bytes[8];
  put(Bytes, (uintptr_t)wanted);
  return fire(Bytes);
}
