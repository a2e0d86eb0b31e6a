// Heap objects come from malloc called through a pointer and from the out-parameter of posix_memalign.
#include <stdlib.h>
#define NOINLINE __attribute__((noinline))

struct box {
  int tag;
  int (*open)(int);
};

void *(*volatile allocate)(size_t) = malloc;
struct box *volatile parked;

NOINLINE int open_plain(int x) { return x + 1; }
NOINLINE int open_aligned(int x) { return x + 2; }
NOINLINE int decoy_andersen_other_site(int x) { return x + 3; }

NOINLINE int unpack(struct box *b) { return b->open(b->tag) + 1; }

int main(void) {
  struct box *plain = allocate(sizeof *plain),
             *other = calloc(1, sizeof *other);
  void *aligned;
  if (!plain || !other || posix_memalign(&aligned, 64, sizeof(struct box)))
    abort();
  *plain = (struct box){10, open_plain};
  *(struct box *)aligned = (struct box){20, open_aligned};
  other->open = decoy_andersen_other_site;
  parked = other;
  return unpack(plain) + unpack(aligned) != 35;
}
