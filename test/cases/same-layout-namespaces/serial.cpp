// Two more hierarchies of the same shape, of which only one has a caller.
namespace serial {
struct Port {
  virtual int send(char *) = 0;
};
struct Driver : Port {
  int send(char *) override;
};
[[gnu::noinline]] int Driver::send(char *x) { return *x + 20; }
[[gnu::noinline]] int transmit(Port &p, char x) { return p.send(&x) + 1; }
} // namespace serial

namespace decoy_cha_usb {
struct Port {
  virtual int send(int *) = 0;
};
struct Driver : Port {
  int send(int *) override;
};
int Driver::send(int *x) { return *x + 300; }
} // namespace decoy_cha_usb

decoy_cha_usb::Port *volatile parked;

int run_serial() {
  parked = new decoy_cha_usb::Driver;
  serial::Driver d;
  return serial::transmit(d, 1);
}
