// A two-word heap struct is written by field, passed in registers, and read as another object.
#include <stdlib.h>
#define NOINLINE __attribute__((noinline))

struct closure {
  int (*code)(void *);
  void *data;
};

NOINLINE int read_int(void *data) { return *(int *)data; }
NOINLINE int decoy_andersen_other_closure(void *data) { return !data; }

struct closure *volatile parked;

NOINLINE int invoke(struct closure closure) {
  return closure.code(closure.data) + 1;
}
NOINLINE int invoke_stored(struct closure *stored) {
  return invoke(*stored) + 1;
}

int main(void) {
  int value = 5;
  parked = malloc(sizeof *parked);
  parked->code = decoy_andersen_other_closure;
  struct closure *stored = malloc(sizeof *stored);
  stored->code = read_int;
  stored->data = &value;
  return invoke_stored(stored) != 7;
}
