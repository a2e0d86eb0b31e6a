// Neighbouring callbacks are swapped and broadcast with vector loads, shuffles and stores when optimised.
#define NOINLINE __attribute__((noinline))

typedef int (*fn)(int);
struct pair {
  fn left, right;
};

NOINLINE int plus_one(int x) { return x + 1; }
NOINLINE int times_four(int x) { return x * 4; }
NOINLINE int filler(int x) { return x + 50; }
NOINLINE int decoy_andersen_other_pair(int x) { return -x; }

struct pair source = {plus_one, times_four}, swapped;
struct pair spare = {decoy_andersen_other_pair, decoy_andersen_other_pair};
struct pair *volatile parked;
fn table[64];

NOINLINE void swap_into(struct pair *restrict to,
                        const struct pair *restrict from) {
  to->left = from->right;
  to->right = from->left;
}

NOINLINE void broadcast(fn *t, int n, fn f) {
  for (int i = 0; i < n; ++i)
    t[i] = f;
}

NOINLINE int call_left(const struct pair *p) { return p->left(2) + 1; }
NOINLINE int call_right(const struct pair *p) { return p->right(2) + 1; }
NOINLINE int call_entry(int i) { return table[i](0) + 1; }

int main(void) {
  parked = &spare;
  swap_into(&swapped, &source);
  broadcast(table, 64, filler);
  return call_left(&swapped) + call_right(&swapped) + call_entry(37) != 64;
}
