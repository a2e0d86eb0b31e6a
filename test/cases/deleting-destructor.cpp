// Deleting through a second base runs a destructor thunk, a member's destructor and a class-level operator delete.
#include <cstdlib>

int steps;
[[gnu::noinline]] void release_handle() { steps += 1; }
[[gnu::noinline]] void decoy_rta_release() { steps += 1000; }

struct Guard {
  void (*release)();
  [[gnu::noinline]] ~Guard() { release(); }
};
struct First {
  virtual ~First() = default;
  long a = 0;
};
struct Second {
  virtual ~Second() = default;
};

struct Resource : First, Second {
  Guard guard{release_handle};
  [[gnu::noinline]] ~Resource() override { steps += 10; }
  [[gnu::noinline]] static void *operator new(std::size_t n) {
    return std::malloc(n);
  }
  [[gnu::noinline]] static void operator delete(void *p) {
    steps += 100;
    std::free(p);
  }
};
struct Unused : Second {
  ~Unused() override;
};
Unused::~Unused() { decoy_rta_release(); }

[[gnu::noinline]] void destroy(Second *s) { delete s; }
[[gnu::noinline]] void destroy_in_place(First *f) { f->~First(); }

int main() {
  destroy(new Resource);
  Resource *r = new Resource;
  destroy_in_place(r);
  Resource::operator delete(r);
  return steps != 222;
}
