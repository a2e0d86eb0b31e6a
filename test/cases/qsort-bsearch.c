// The C library calls comparators, which call through the elements, and bsearch returns one of them.
#include <stdlib.h>
#define NOINLINE __attribute__((noinline))

struct rule {
  int (*rank)(void);
  int (*action)(int);
};

NOINLINE int rank_low(void) { return 1; }
NOINLINE int rank_high(void) { return 9; }
NOINLINE int halve(int x) { return x / 2; }
NOINLINE int twice(int x) { return x * 2; }

NOINLINE int by_rank(const void *a, const void *b) {
  return ((const struct rule *)a)->rank() - ((const struct rule *)b)->rank();
}
NOINLINE int match_rank(const void *key, const void *e) {
  return *(const int *)key - ((const struct rule *)e)->rank();
}
NOINLINE int decoy_vta_comparator(const void *a, const void *b) {
  return a != b;
}

int (*volatile parked)(const void *, const void *);

int main(void) {
  struct rule rules[] = {{rank_high, twice}, {rank_low, halve}};
  int key = 9;
  parked = decoy_vta_comparator;
  qsort(rules, 2, sizeof rules[0], by_rank);
  struct rule *found = bsearch(&key, rules, 2, sizeof rules[0], match_rank);
  return !found || found->action(4) + rules[0].action(4) != 10;
}
