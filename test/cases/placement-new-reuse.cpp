// One byte buffer holds objects of two dynamic types in turn.
#include <new>

struct State {
  virtual int step() = 0;
  virtual ~State() = default;
};
struct Idle : State {
  [[gnu::noinline]] int step() override { return 1; }
};
struct Busy : State {
  long work = 20;
  [[gnu::noinline]] int step() override { return int(work); }
};
struct Decoy_andersen_OtherSlot : State {
  int step() override;
};
int Decoy_andersen_OtherSlot::step() { return 300; }

struct Slot {
  long generation;
  alignas(16) unsigned char bytes[32];
};

Slot used, spare;
Slot *volatile parked;

[[gnu::noinline]] int step_and_clear(Slot &s) {
  State *state = std::launder(reinterpret_cast<State *>(s.bytes));
  int result = state->step();
  state->~State();
  return result;
}

int main() {
  new (spare.bytes) Decoy_andersen_OtherSlot;
  parked = &spare;
  new (used.bytes) Idle;
  int sum = step_and_clear(used);
  new (used.bytes) Busy;
  return sum + step_and_clear(used) != 21;
}
