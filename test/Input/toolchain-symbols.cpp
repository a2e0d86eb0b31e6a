// What the compiler, the linker and the start-up files add is not taken for an
// object without facts, which would make `unused` reachable.
// DEFINE: %{build} = %clangxx -std=c++20 -fplugin=%pta_plugin %s -o %t
// DEFINE: %{check} = %pta graph --format=tsv %t | FileCheck %s --implicit-check-not=unused
// RUN: %{build} && %{check}
// RUN: %{build} -O2 -no-pie -fno-pic -static-libgcc -fno-exceptions && %{check}
// RUN: %{build} -O2 -fuse-ld=lld && %{check}
// RUN: %{build} -O2 -fuse-ld=lld -flto && %{check}
// RUN: %{build} -O2 -fuse-ld=lld -flto=thin && %{check}

#include <coroutine>
#include <cstdio>
#include <cstdlib>

struct Task {
  struct promise_type {
    Task get_return_object() { return {}; }
    std::suspend_never initial_suspend() { return {}; }
    std::suspend_never final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() {}
  };
};

volatile __int128 Wide = 7;
thread_local int Count;
int Total;

extern "C" void unused() {}
static void finish() { std::fputs("done", stderr); }
Task divide() {
  Wide = Wide / Wide;
  co_await std::suspend_always();
  Total = ++Count;
}

// CHECK: main _Z6dividev direct
int main() {
  std::atexit(finish);
  divide();
}
