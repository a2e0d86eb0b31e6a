// Callbacks survive two whole-struct assignments whose sources are reached through pointers.
#define NOINLINE __attribute__((noinline))

struct hooks {
  int (*start)(int);
  long budget;
  int (*stop)(int);
};
struct plugin {
  int id;
  const struct hooks *hooks;
};

NOINLINE int on_start(int x) { return x + 1; }
NOINLINE int on_stop(int x) { return x * 3; }
NOINLINE int decoy_andersen_uncopied(int x) { return x - 9; }

const struct hooks wanted = {on_start, 10, on_stop};
const struct hooks unwanted = {decoy_andersen_uncopied, 20,
                               decoy_andersen_uncopied};
const struct hooks *volatile parked;
struct plugin installed;
struct hooks active;

NOINLINE void install(const struct plugin *p) { installed = *p; }
NOINLINE void activate(void) { active = *installed.hooks; }
NOINLINE int cycle(int x) { return active.stop(active.start(x)) + 1; }

int main(void) {
  struct plugin p = {1, &wanted};
  parked = &unwanted;
  install(&p);
  activate();
  return cycle(1) != 7;
}
