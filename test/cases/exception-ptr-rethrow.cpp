// An object holding a callback is saved in an exception_ptr without a throw and rethrown later.
#include <exception>

struct Problem {
  virtual int code() const = 0;
  int (*report)(int) = nullptr;
};
struct DiskFull final : Problem {
  [[gnu::noinline]] int code() const override { return 28; }
};
struct Decoy_rta_Denied : Problem {
  int code() const override;
};
int Decoy_rta_Denied::code() const { return 13; }

[[gnu::noinline]] int log_code(int x) { return x + 1; }

[[gnu::noinline]] std::exception_ptr prepare() {
  DiskFull d;
  d.report = log_code;
  return std::make_exception_ptr(d);
}

[[gnu::noinline]] int handle(std::exception_ptr saved) {
  try {
    std::rethrow_exception(saved);
  } catch (const Problem &p) {
    return p.report(p.code());
  }
}

int main() { return handle(prepare()) != 29; }
