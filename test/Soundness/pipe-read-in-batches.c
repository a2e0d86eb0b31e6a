// A short message goes into a pipe, and the reader takes any number of them.
// RUN: %{from-ir} | FileCheck %s --implicit-check-not=decoy
// RUN: %{from-plugin} | FileCheck %s --implicit-check-not=decoy
// RUN: %{from-optimised-ir} | FileCheck %s

// CHECK: {{^}}fire wanted indirect

#include <unistd.h>

typedef int (*Hook)(void);
int wanted(void) { return 0; }
int decoy(void) { return 1; }
Hook Parked = decoy;

struct Message {
  Hook Run;
  int Signal;
};

__attribute__((noinline)) int fire(int From, size_t Have) {
  _Alignas(struct Message) char Buffer[32 * sizeof(struct Message)];
  read(From, Buffer + Have, sizeof Buffer - Have);
  return ((struct Message *)Buffer)->Run();
}

int main(int Count, char **Arguments) {
  int Ends[2];
  struct Message Sent = {wanted, 1};
  pipe(Ends);
  write(Ends[1], &Sent, sizeof Sent);
  return fire(Ends[0], Count - 1);
}
