// Two objects come from one checked malloc wrapper and only one of them is called through.
#include <stdlib.h>
#define NOINLINE __attribute__((noinline))

struct task {
  int (*run)(int);
};

NOINLINE int wanted(int x) { return x + 1; }
NOINLINE int decoy_andersen_same_wrapper(int x) { return x + 2; }

struct task *volatile parked;

NOINLINE void *checked_alloc(size_t size) {
  void *p = malloc(size);
  if (!p)
    abort();
  return p;
}

NOINLINE int start(struct task *t) { return t->run(1) + 1; }

int main(void) {
  struct task *a = checked_alloc(sizeof *a);
  struct task *b = checked_alloc(sizeof *b);
  a->run = wanted;
  b->run = decoy_andersen_same_wrapper;
  parked = b;
  return start(a) != 3;
}
