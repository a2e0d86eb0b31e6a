// Callbacks are called through types that differ from their definitions, as C event libraries do.
#define NOINLINE __attribute__((noinline))

struct item {
  int value;
};
typedef void (*generic)(void);
typedef void (*visitor)(void *item, void *user_data);

int total;

NOINLINE void takes_typed_pointers(struct item *i, int *scale) {
  total += i->value * *scale;
}
NOINLINE void takes_fewer_arguments(struct item *i) { total += i->value; }
NOINLINE int result_is_ignored(void *i, void *u) { return total += i != u; }
NOINLINE void decoy_vta_exact_type(void *i, void *u) { total -= i != u; }

visitor volatile parked;

NOINLINE void visit(generic callback, struct item *i, void *user_data) {
  ((visitor)callback)(i, user_data);
  ++total;
}

int main(void) {
  struct item i = {5};
  int scale = 3;
  parked = decoy_vta_exact_type;
  visit((generic)takes_typed_pointers, &i, &scale);
  visit((generic)takes_fewer_arguments, &i, &scale);
  visit((generic)result_is_ignored, &i, &scale);
  return total != 24;
}
