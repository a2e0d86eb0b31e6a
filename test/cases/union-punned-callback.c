// A callback is written through one union member and read through another.
#include <stdint.h>
#define NOINLINE __attribute__((noinline))

typedef int (*fn)(int);

union cell {
  uintptr_t bits;
  fn call;
  struct {
    fn first, second;
  } pair;
  fn slots[2];
};

NOINLINE int via_integer(int x) { return x + 2; }
NOINLINE int via_array(int x) { return x * 7; }
NOINLINE int decoy_andersen_other_cell(int x) { return -x; }

union cell one, two, spare;
union cell *volatile parked;

NOINLINE void fill(int index) {
  one.bits = (uintptr_t)via_integer;
  two.slots[index] = via_array;
  spare.call = decoy_andersen_other_cell;
  parked = &spare;
}

NOINLINE int read_call(union cell *c) { return c->call(1) + 1; }
NOINLINE int read_pair(union cell *c) { return c->pair.second(1) + 1; }

int main(int argc, char **argv) {
  (void)argv;
  fill(argc > 0);
  return read_call(&one) + read_pair(&two) != 12;
}
