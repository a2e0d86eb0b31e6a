// The standard library starts user code for std::thread, std::async and std::call_once.
// FLAGS: -pthread
#include <future>
#include <mutex>
#include <thread>

using Fn = int (*)(int);
int total;

struct Work {
  virtual void run() = 0;
};
struct Count : Work {
  [[gnu::noinline]] void run() override { total += 1; }
};
struct Decoy_rta_Sleep : Work {
  void run() override;
};
void Decoy_rta_Sleep::run() { total = -1; }

[[gnu::noinline]] void thread_body(Work *w) {
  w->run();
  total += 10;
}
[[gnu::noinline]] int from_future(int x) { return x + 100; }
[[gnu::noinline]] Fn choose() { return from_future; }
[[gnu::noinline]] void initialise(int amount) { total += amount; }
[[gnu::noinline]] void decoy_vta_parked(int amount) { total -= amount; }

void (*volatile parked)(int);

int main() {
  parked = decoy_vta_parked;
  Count count;
  std::thread(thread_body, &count).join();
  std::once_flag flag;
  std::call_once(flag, initialise, 1000);
  return std::async(std::launch::async, choose).get()(total) != 1111;
}
