// A setter finds a heap struct's field by an offset kept in a table; the reader names the field.
#include <stddef.h>
#include <stdlib.h>
#define NOINLINE __attribute__((noinline))

typedef int (*hook)(int);
struct settings {
  long flags;
  hook on_start;
  hook on_stop;
};
struct logger {
  hook write;
};

NOINLINE int stop_now(int x) { return x + 4; }
NOINLINE int decoy_vta_write(int x) { return x - 4; }

size_t offsets[] = {offsetof(struct settings, on_start),
                    offsetof(struct settings, on_stop)};
struct logger *volatile logger;

NOINLINE void set_hook(void *base, int which, hook value) {
  *(hook *)((char *)base + offsets[which]) = value;
}
NOINLINE int stop(struct settings *settings) {
  return settings->on_stop(1) + 1;
}

int main(int argc, char **argv) {
  (void)argv;
  logger = malloc(sizeof *logger);
  logger->write = decoy_vta_write;
  struct settings *settings = calloc(1, sizeof *settings);
  set_hook(settings, argc > 0, stop_now);
  return stop(settings) != 6;
}
