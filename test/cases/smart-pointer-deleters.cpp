// Smart pointers call virtual methods, function-pointer deleters and the control block's own virtuals.
#include <memory>

int released;
struct Stream {
  virtual int read() = 0;
  virtual ~Stream() = default;
};
struct Memory : Stream {
  int read() override;
};
struct Decoy_vta_Device : Stream {
  int read() override;
};

[[gnu::noinline]] int Memory::read() { return 7; }
int Decoy_vta_Device::read() { return 8; }
[[gnu::noinline]] void close_unique(Stream *s) {
  released += 1;
  delete s;
}
[[gnu::noinline]] void close_shared(Stream *s) {
  released += 10;
  delete s;
}
[[gnu::noinline]] void decoy_vta_deleter(Stream *) { released += 100; }

Stream *volatile parked;
void (*volatile parked_deleter)(Stream *);

[[gnu::noinline]] int consume(std::unique_ptr<Stream, void (*)(Stream *)> s) {
  return s->read();
}
[[gnu::noinline]] int share(std::weak_ptr<Stream> w) {
  return w.lock()->read();
}

int main() {
  parked = new Decoy_vta_Device;
  parked_deleter = decoy_vta_deleter;
  int sum = consume({new Memory, close_unique});
  sum += share(std::shared_ptr<Stream>(new Memory, close_shared));
  sum += share(std::make_shared<Memory>());
  return sum != 21 || released != 11;
}
