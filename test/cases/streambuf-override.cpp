// Overrides of a stream buffer and a manipulator are called only from inside the standard library.
#include <istream>
#include <ostream>

int written, flushed;
[[gnu::noinline]] int count_one(int) { return ++written; }

struct Loopback : std::streambuf {
  int (*sink)(int) = count_one;
  char input[3] = {'4', '2', ' '};
  [[gnu::noinline]] int_type overflow(int_type c) override {
    sink(c);
    return c;
  }
  [[gnu::noinline]] int sync() override {
    ++flushed;
    return 0;
  }
  [[gnu::noinline]] int_type underflow() override {
    setg(input, input, input + 3);
    return input[0];
  }
};
struct Decoy_rta_Buffer : std::streambuf {
  int_type overflow(int_type) override;
};
Decoy_rta_Buffer::int_type Decoy_rta_Buffer::overflow(int_type c) {
  return c + 1;
}

[[gnu::noinline]] std::ostream &bang(std::ostream &o) { return o.put('!'); }

int main() {
  Loopback buffer;
  std::iostream stream(&buffer);
  int number = 0;
  stream >> number;
  stream << number << bang << std::flush;
  return number != 42 || written != 3 || flushed != 1;
}
