// One pointer-to-member call reaches two virtual slots and a non-virtual method.
struct Machine {
  virtual int start(int) = 0;
  virtual int stop(int) = 0;
  int inspect(int);
};
struct Lathe : Machine {
  int start(int) override;
  int stop(int) override;
};
struct Decoy_rta_Drill : Machine {
  int start(int) override;
  int stop(int) override;
};

[[gnu::noinline]] int Machine::inspect(int x) { return x + 1; }
[[gnu::noinline]] int Lathe::start(int x) { return x + 10; }
[[gnu::noinline]] int Lathe::stop(int x) { return x + 100; }
int Decoy_rta_Drill::start(int x) { return x - 1; }
int Decoy_rta_Drill::stop(int x) { return x - 2; }

using Step = int (Machine::*)(int);
[[gnu::noinline]] int perform(Machine &m, Step s) { return (m.*s)(0) + 1; }

int main() {
  Lathe l;
  return perform(l, &Machine::start) + perform(l, &Machine::stop) +
             perform(l, &Machine::inspect) !=
         114;
}
