// An object pointer carries a tag in its low bits and is masked before use.
#include <stdint.h>
#define NOINLINE __attribute__((noinline))

struct closure {
  long captured;
  long (*apply)(long);
};

NOINLINE long triple(long x) { return 3 * x; }
NOINLINE long decoy_andersen_untagged(long x) { return x - 1; }

struct closure *volatile parked;

NOINLINE uintptr_t box_closure(struct closure *c) { return (uintptr_t)c | 2; }
NOINLINE uintptr_t box_number(long n) { return (uintptr_t)n << 2 | 1; }

NOINLINE long evaluate(uintptr_t value) {
  if (value & 1)
    return (long)(value >> 2);
  struct closure *c = (struct closure *)(value & ~(uintptr_t)3);
  return c->apply(c->captured) + 1;
}

int main(void) {
  static struct closure used = {5, triple},
                        unused = {6, decoy_andersen_untagged};
  parked = &unused;
  return evaluate(box_closure(&used)) + evaluate(box_number(4)) != 20;
}
