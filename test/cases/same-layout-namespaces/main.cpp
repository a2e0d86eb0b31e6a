// Unrelated hierarchies share a layout and their class names, so linking merges their IR types.
namespace radio {
struct Port {
  virtual int send(int *) = 0;
};
struct Driver : Port {
  int send(int *) override;
};
[[gnu::noinline]] int Driver::send(int *x) { return *x + 1; }
[[gnu::noinline]] int transmit(Port &p, int x) { return p.send(&x) + 1; }
} // namespace radio

int run_serial();

int main() {
  radio::Driver d;
  return radio::transmit(d, 1) + run_serial() != 25;
}
