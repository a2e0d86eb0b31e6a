// A table of non-virtual member pointers includes one from a second base, which adjusts this.
struct Counter {
  long count = 1;
  int bump();
};
struct Relay {
  int (*forward)(int);
  int pass();
};
struct Unit : Counter, Relay {
  int reset();
  int decoy_rta_method();
  int decoy_andersen_method();
};

[[gnu::noinline]] int forwarded(int x) { return x * 3; }
[[gnu::noinline]] int Counter::bump() { return int(++count); }
[[gnu::noinline]] int Relay::pass() { return forward(5) + 1; }
[[gnu::noinline]] int Unit::reset() { return int(count = 0); }
int Unit::decoy_rta_method() { return -1; }
int Unit::decoy_andersen_method() { return -2; }

using Action = int (Unit::*)();
Action script[] = {&Unit::bump, &Unit::pass, &Unit::reset};
Action parked;

void never_called() { script[0] = &Unit::decoy_rta_method; }
[[gnu::noinline]] int play(Unit &u, int i) { return (u.*script[i])() + 1; }

int main() {
  parked = &Unit::decoy_andersen_method;
  Unit u;
  u.forward = forwarded;
  int sum = 0;
  for (int i = 0; i < 3; ++i)
    sum += play(u, i);
  return sum != 21;
}
