// One callback passes through an empty asm statement and another through the top half of a 128-bit integer.
#include <stdint.h>
#define NOINLINE __attribute__((noinline))

typedef int (*fn)(int);
typedef unsigned __int128 wide;

NOINLINE int through_asm(int x) { return x + 1; }
NOINLINE int through_wide(int x) { return x + 2; }
NOINLINE int decoy_rta_unused(int x) { return x + 3; }

volatile wide packed = (wide)1 << 100;

NOINLINE fn hide(fn f) {
  fn out;
  __asm__ volatile("" : "=r"(out) : "0"(f));
  return out;
}

NOINLINE void pack(fn f, int argument) {
  packed = (wide)(uintptr_t)f << 64 | (unsigned)argument;
}
NOINLINE int unpack(void) {
  return ((fn)(uintptr_t)(packed >> 64))((int)packed) + 1;
}

fn never_called(void) { return hide(decoy_rta_unused); }

int main(void) {
  pack(through_wide, 5);
  return hide(through_asm)(1) + unpack() != 10;
}
