// A weak default loses to a strong definition in another file, and aliases name a function and a table.
#define NOINLINE __attribute__((noinline))

typedef int (*fn)(int);

NOINLINE int decoy_cha_only_in_weak_body(int x) { return x - 1; }
__attribute__((weak)) int board_setup(int x) {
  return decoy_cha_only_in_weak_body(x);
}

extern int absent_hook(int) __attribute__((weak));
extern int public_name(int);
extern fn public_table[];

NOINLINE int call_if_present(fn f) { return f ? f(1) + 1 : 0; }

int main(void) {
  fn volatile hooks[] = {board_setup, absent_hook, public_name,
                         public_table[0]};
  int sum = 0;
  for (int i = 0; i < 4; ++i)
    sum += call_if_present(hooks[i]);
  return sum != 76;
}
