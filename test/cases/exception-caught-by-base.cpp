// Thrown objects are caught through a second base and through std::exception, and destroyed by the runtime.
#include <stdexcept>

int destroyed;
struct Retryable {
  virtual int delay() const = 0;
};
struct Timeout : std::exception, Retryable {
  [[gnu::noinline]] ~Timeout() override { ++destroyed; }
  [[gnu::noinline]] const char *what() const noexcept override {
    return "timeout";
  }
  [[gnu::noinline]] int delay() const override { return 5; }
};
struct Decoy_vta_NeverThrown : Retryable {
  int delay() const override;
};
int Decoy_vta_NeverThrown::delay() const { return 6; }

Retryable *volatile parked;

[[gnu::noinline]] void fail() { throw Timeout(); }

int main() {
  parked = new Decoy_vta_NeverThrown;
  int sum = 0;
  try {
    try {
      fail();
    } catch (const Retryable &r) {
      sum += r.delay();
      throw;
    }
  } catch (const std::exception &e) {
    sum += e.what()[0] == 't';
  }
  return sum != 6 || destroyed != 1;
}
