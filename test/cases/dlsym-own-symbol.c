// A function whose address the program never takes is looked up by name and then given a callback.
// FLAGS: -rdynamic -ldl -Wno-unused-command-line-argument
#define _GNU_SOURCE
#include <dlfcn.h>
#define NOINLINE __attribute__((noinline))

typedef int (*fn)(int);

NOINLINE static int host_service(int x) { return x + 3; }
NOINLINE int plugin_entry(fn service) { return service(4) + 1; }

__attribute__((visibility("hidden"))) NOINLINE int
decoy_cha_not_exported(fn service) {
  return service(5) + 2;
}

int main(void) {
  int (*entry)(fn) = (int (*)(fn))dlsym(RTLD_DEFAULT, "plugin_entry");
  return !entry || entry(host_service) != 8;
}
