// A coroutine is resumed and destroyed through its frame, which keeps a callback and yields another.
#include <coroutine>
#include <exception>

using Fn = int (*)(int);

struct Generator {
  struct promise_type {
    Fn current = nullptr;
    Generator get_return_object() {
      return {std::coroutine_handle<promise_type>::from_promise(*this)};
    }
    std::suspend_always initial_suspend() { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    std::suspend_always yield_value(Fn f) {
      current = f;
      return {};
    }
    void return_void() {}
    void unhandled_exception() { std::terminate(); }
  };
  std::coroutine_handle<promise_type> handle;
};

int total;
[[gnu::noinline]] int kept_in_frame(int x) { return x + 1; }
[[gnu::noinline]] int yielded(int x) { return x + 20; }
[[gnu::noinline]] int decoy_vta_parked(int x) { return x + 300; }
Fn volatile parked;

[[gnu::noinline]] Generator produce(Fn kept) {
  co_yield yielded;
  total += kept(0);
}

[[gnu::noinline]] void drain(Generator g) {
  for (g.handle.resume(); !g.handle.done(); g.handle.resume())
    total += g.handle.promise().current(0);
  g.handle.destroy();
}

int main() {
  parked = decoy_vta_parked;
  drain(produce(kept_in_frame));
  return total != 21;
}
