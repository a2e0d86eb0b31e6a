// Objects of different types are carved from one block by a bump allocator.
#include <stdlib.h>
#define NOINLINE __attribute__((noinline))

struct arena {
  char *next;
};
struct leaf {
  int (*value)(void);
};
struct branch {
  long bias;
  struct leaf *child;
  int (*combine)(int);
};

NOINLINE int leaf_value(void) { return 20; }
NOINLINE int add_two(int x) { return x + 2; }
NOINLINE int decoy_andersen_outside_arena(void) { return 30; }

struct leaf outside = {decoy_andersen_outside_arena};
struct leaf *volatile parked;

NOINLINE void *carve(struct arena *a, size_t size) {
  void *p = a->next;
  a->next += (size + 15) & ~(size_t)15;
  return p;
}

NOINLINE int walk(struct branch *b) {
  return b->combine(b->child->value()) + (int)b->bias;
}

int main(void) {
  struct arena a = {malloc(256)};
  if (!a.next)
    abort();
  struct leaf *l = carve(&a, sizeof *l);
  struct branch *b = carve(&a, sizeof *b);
  l->value = leaf_value;
  *b = (struct branch){1, l, add_two};
  parked = &outside;
  return walk(b) != 23;
}
