// Callees are registered by static initialisers and called from static and thread_local destructors.
// FLAGS: -pthread
#include <thread>

volatile int total;

struct Module {
  static inline Module *first;
  Module *next;
  Module() : next(first) { first = this; }
  virtual int start() = 0;
};
struct Audio : Module {
  [[gnu::noinline]] int start() override { return 1; }
} audio;
struct Video : Module {
  [[gnu::noinline]] int start() override { return 2; }
} video;
struct Decoy_rta_Printer : Module {
  int start() override;
};
int Decoy_rta_Printer::start() { return 4; }

struct AtEnd {
  void (*action)();
  [[gnu::noinline]] ~AtEnd() { action(); }
};

[[gnu::noinline]] void thread_ended() { total = total + 10; }
[[gnu::noinline]] void program_ended() { total = total + 100; }

thread_local AtEnd per_thread{nullptr};

int main() {
  static AtEnd at_exit{program_ended};
  std::thread([] { per_thread.action = thread_ended; }).join();
  for (Module *m = Module::first; m; m = m->next)
    total = total + m->start();
  return total != 13;
}
