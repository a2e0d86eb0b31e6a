// One setter and one pass-through function serve two callers whose callbacks must not be mixed.
#define NOINLINE __attribute__((noinline))

typedef int (*fn)(int);
struct button {
  fn pressed;
};

NOINLINE int save(int x) { return x + 1; }
NOINLINE int load(int x) { return x + 2; }
NOINLINE int decoy_ctx_same_setter(int x) { return x + 3; }
NOINLINE int decoy_ctx_same_filter(int x) { return x + 4; }

struct button shown, hidden;
volatile int enabled = 1;
fn volatile parked;

NOINLINE void connect_button(struct button *b, fn f) { b->pressed = f; }
NOINLINE fn if_enabled(fn f) { return enabled ? f : 0; }

int main(void) {
  connect_button(&shown, save);
  connect_button(&hidden, decoy_ctx_same_setter);
  fn chosen = if_enabled(load);
  parked = if_enabled(decoy_ctx_same_filter);
  return shown.pressed(0) + chosen(0) != 3;
}
