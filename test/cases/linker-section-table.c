// Entries that no code names are found by walking a section between its linker-made bounds.
#define NOINLINE __attribute__((noinline))
#define IN_SECTION(name) __attribute__((used, retain, section(name)))

struct entry {
  long order;
  int (*init)(void);
};

NOINLINE int init_clock(void) { return 1; }
NOINLINE int init_console(void) { return 10; }
NOINLINE int decoy_andersen_outside_section(void) { return 100; }

IN_SECTION("boot_steps")
static const struct entry clock_entry = {1, init_clock};
IN_SECTION("boot_steps")
static const struct entry console_entry = {2, init_console};
const struct entry outside_entry = {3, decoy_andersen_outside_section};
const struct entry *volatile parked;

extern const struct entry __start_boot_steps[], __stop_boot_steps[];

NOINLINE int boot(void) {
  int sum = 0;
  for (const struct entry *e = __start_boot_steps; e != __stop_boot_steps; ++e)
    sum += e->init();
  return sum;
}

int main(void) {
  parked = &outside_entry;
  return boot() != 11;
}
