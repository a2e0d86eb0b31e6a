// A callback waits in a coroutine's frame until the coroutine is resumed.
// REDEFINE: %{flags} = -std=c++20
// RUN: %{from-ir} | FileCheck %s
// RUN: %{from-plugin} | FileCheck %s
// RUN: %{from-optimised-ir} | FileCheck %s

// CHECK: {{^}}fire wanted indirect

#include <coroutine>

extern "C" int wanted() { return 0; }

struct Task {
  struct promise_type {
    Task get_return_object() {
      return {std::coroutine_handle<promise_type>::from_promise(*this)};
    }
    std::suspend_always initial_suspend() { return {}; }
    std::suspend_never final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() {}
  };
  std::coroutine_handle<> Handle;
};
int Result = 1;

extern "C" __attribute__((noinline)) void fire(int (*Call)()) {
  Result = Call();
}

__attribute__((noinline)) Task later(int (*Call)()) {
  fire(Call);
  co_return;
}

int main() {
  later(wanted).Handle.resume();
  return Result;
}
