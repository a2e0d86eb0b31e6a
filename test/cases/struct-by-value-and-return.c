// Callbacks travel in structs that are returned in registers, returned through memory and passed by value.
#define NOINLINE __attribute__((noinline))

typedef int (*fn)(int);
struct small {
  fn call;
  int argument;
};
struct large {
  long padding[4];
  fn call;
};
union word {
  long number;
  fn call;
};

NOINLINE int from_registers(int x) { return x + 1; }
NOINLINE int from_memory(int x) { return x + 2; }
NOINLINE int from_integer_register(int x) { return x + 4; }
NOINLINE int decoy_andersen_other_struct(int x) { return x + 8; }

struct large spare = {{0}, decoy_andersen_other_struct};
struct large *volatile parked;

NOINLINE struct small make_small(fn f, int x) { return (struct small){f, x}; }
NOINLINE struct large make_large(fn f) {
  return (struct large){{1, 2, 3, 4}, f};
}
NOINLINE union word make_word(fn f) { return (union word){.call = f}; }

NOINLINE int use_small(struct small s) { return s.call(s.argument) + 1; }
NOINLINE int use_large(struct large l) { return l.call((int)l.padding[0]) + 1; }
NOINLINE int use_word(union word w) { return w.call(1) + 1; }

int main(void) {
  parked = &spare;
  int sum = use_small(make_small(from_registers, 1));
  sum += use_large(make_large(from_memory));
  return sum + use_word(make_word(from_integer_register)) != 13;
}
