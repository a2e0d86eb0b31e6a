// Callees are stored in the raw storage of std::variant and std::any.
#include <any>
#include <variant>

using Fn = int (*)(int);
struct Sensor {
  virtual int sample() const = 0;
};
struct Thermometer : Sensor {
  [[gnu::noinline]] int sample() const override { return 20; }
};
struct Decoy_rta_Barometer : Sensor {
  int sample() const override;
};
int Decoy_rta_Barometer::sample() const { return -1; }

[[gnu::noinline]] int in_variant(int x) { return x + 1; }
[[gnu::noinline]] int in_any(int x) { return x + 300; }
[[gnu::noinline]] int decoy_vta_parked(int x) { return x + 4000; }

Fn volatile parked;

struct Reader {
  int operator()(int n) const { return n; }
  int operator()(Fn f) const { return f(0); }
  int operator()(const Sensor &s) const { return s.sample(); }
};

[[gnu::noinline]] int read(const std::variant<int, Fn, Thermometer> &v) {
  return std::visit(Reader{}, v) + 1;
}
[[gnu::noinline]] int unwrap(std::any a) { return std::any_cast<Fn>(a)(0) + 1; }

int main() {
  parked = decoy_vta_parked;
  std::any boxed = Fn(in_any);
  return read(Fn(in_variant)) + read(Thermometer{}) + unwrap(boxed) != 324;
}
