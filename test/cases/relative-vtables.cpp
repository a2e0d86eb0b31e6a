// Vtables hold 32-bit offsets instead of addresses.
// FLAGS: -fexperimental-relative-c++-abi-vtables -fno-rtti
struct Source {
  virtual int pull() = 0;
  long pulled = 0;
};
struct Sink {
  virtual int open() = 0;
  virtual int push(int) = 0;
};
struct Filter : Source, Sink {
  int pull() override;
  int open() override;
  int push(int) override;
};
struct Decoy_vta_Source : Source {
  int pull() override;
};

[[gnu::noinline]] int Filter::pull() { return int(++pulled); }
[[gnu::noinline]] int Filter::open() { return 10; }
[[gnu::noinline]] int Filter::push(int x) { return x * 100; }
int Decoy_vta_Source::pull() { return -1; }

Source *volatile parked;

[[gnu::noinline]] int pump(Source &from, Sink &to) {
  return to.open() + to.push(from.pull());
}

int main() {
  parked = new Decoy_vta_Source;
  Filter f;
  return pump(f, f) != 110;
}
