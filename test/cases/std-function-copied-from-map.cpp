// Type-erased callables are copied out of a map and called elsewhere.
#include <functional>
#include <map>

[[gnu::noinline]] int plain(int x) { return x + 1; }
[[gnu::noinline]] int inside_large(int x) { return x + 2; }
[[gnu::noinline]] int decoy_vta_parked(int x) { return x + 3; }
[[gnu::noinline]] int decoy_rta_wrapped(int x) { return x + 4; }

using Callback = std::function<int(int)>;
int (*volatile parked)(int);

[[gnu::noinline]] int call_copy(Callback c) { return c(10) + 1; }

void never_called(std::map<int, Callback> &m) {
  m[2] = [](int x) { return decoy_rta_wrapped(x); };
}

int main() {
  parked = decoy_vta_parked;
  struct {
    long padding[6];
    int (*next)(int);
  } large = {{}, inside_large};
  std::map<int, Callback> handlers = {{0, plain}};
  handlers[1] = [large](int x) { return large.next(x); };
  return call_copy(handlers[0]) + call_copy(handlers.at(1)) != 25;
}
