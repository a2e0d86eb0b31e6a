// Callbacks move through atomic store, exchange and compare-exchange, which the compiler lowers to integers.
#include <stdatomic.h>
#define NOINLINE __attribute__((noinline))

typedef int (*fn)(int);

NOINLINE int first(int x) { return x + 1; }
NOINLINE int second(int x) { return x + 2; }
NOINLINE int third(int x) { return x + 4; }
NOINLINE int decoy_andersen_other_atomic(int x) { return x + 8; }

_Atomic(fn) current, spare;

NOINLINE int swap_and_call_old(fn next) {
  return atomic_exchange(&current, next)(0) + 1;
}

NOINLINE int replace_after_retry(fn next) {
  fn seen = 0;
  while (!atomic_compare_exchange_strong(&current, &seen, next)) {
  }
  return seen(0) + 1;
}

NOINLINE int call_current(void) { return atomic_load(&current)(0) + 1; }

int main(void) {
  atomic_store(&spare, decoy_andersen_other_atomic);
  atomic_store(&current, first);
  int sum = swap_and_call_old(second);
  sum += replace_after_retry(third);
  return sum + call_current() != 10;
}
