// An object with a vtable is moved to other memory by a copy of unknown length.
// RUN: %{from-ir} | FileCheck %s
// RUN: %{from-plugin} | FileCheck %s

// CHECK: {{^}}fire _ZN5Moved3runEv virtual

#include <cstdlib>
#include <cstring>

struct Job {
  virtual int run() = 0;
};
struct Moved : Job {
  int run() override { return 0; }
};

__attribute__((noinline)) void relocate(void *To, void *From, size_t Size) {
  std::memcpy(To, From, Size);
}
extern "C" __attribute__((noinline)) int fire(Job *Next) { return Next->run(); }

int main() {
  void *Room = std::malloc(sizeof(Moved));
  relocate(Room, new Moved, sizeof(Moved));
  return fire(static_cast<Job *>(Room));
}
