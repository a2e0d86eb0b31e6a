// Unrelated struct types share their first members and are used through one another, via void *.
#include <stdlib.h>
#define NOINLINE __attribute__((noinline))
#define HEADER                                                                 \
  int tag;                                                                     \
  int (*finish)(int)

struct header {
  HEADER;
};
struct text {
  HEADER;
  char *bytes;
};
struct table {
  HEADER;
  int (*hash)(int);
};

NOINLINE int finish_text(int x) { return x + 1; }
NOINLINE int finish_table(int x) { return x + 2; }
NOINLINE int decoy_vta_hash(int x) { return x * 31; }

void *volatile live[2];

NOINLINE int finish_any(void *object) {
  return ((struct header *)object)->finish(1) + 1;
}
NOINLINE int finish_known(struct table *table) { return table->finish(1) + 1; }

int main(void) {
  struct text *text = calloc(1, sizeof *text);
  struct table *table = calloc(1, sizeof *table);
  text->finish = finish_text;
  table->hash = decoy_vta_hash;
  live[0] = text;
  live[1] = table;
  ((struct header *)live[1])->finish = finish_table;
  return finish_any(live[0]) + finish_known(table) != 7;
}
