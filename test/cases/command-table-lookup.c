// A handler is found by name in a table, while a second table is used only by dead code.
#include <string.h>
#define NOINLINE __attribute__((noinline))

struct command {
  const char *name;
  int (*run)(int);
};

NOINLINE int cmd_double(int x) { return 2 * x; }
NOINLINE int cmd_negate(int x) { return -x; }
NOINLINE int decoy_rta_legacy(int x) { return x + 40; }

static const struct command commands[] = {
    {"double", cmd_double}, {"negate", cmd_negate}, {0, 0}};
static const struct command legacy[] = {{"double", decoy_rta_legacy}, {0, 0}};

NOINLINE int execute(const struct command *c, const char *name, int x) {
  for (; c->name; ++c)
    if (!strcmp(c->name, name))
      return c->run(x) + 1;
  return 0;
}

int never_called(int x) { return execute(legacy, "double", x); }

int main(void) {
  return execute(commands, "double", 4) + execute(commands, "negate", 4) != 6;
}
