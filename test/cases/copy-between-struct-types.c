// memcpy moves a callback from one struct type into another, both on the heap.
#include <stdlib.h>
#include <string.h>
#define NOINLINE __attribute__((noinline))

struct api_v1 {
  long version;
  int (*open)(int);
};
struct api_v2 {
  long version;
  int (*open)(int);
  int (*close)(int);
};

NOINLINE int open_v1(int x) { return x + 7; }
NOINLINE int decoy_rta_close(int x) { return x - 7; }
void never_called(struct api_v2 *api) { api->close = decoy_rta_close; }

NOINLINE void upgrade(struct api_v2 *to, const struct api_v1 *from) {
  memcpy(to, from, sizeof *from);
}
NOINLINE int use(struct api_v2 *api) { return api->open(1) + 1; }

int main(void) {
  struct api_v1 *old = calloc(1, sizeof *old);
  struct api_v2 *new = calloc(1, sizeof *new);
  old->open = open_v1;
  upgrade(new, old);
  return use(new) != 9;
}
