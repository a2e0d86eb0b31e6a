// A message of a size that is not constant goes through a pipe.
// RUN: %{from-ir} | FileCheck %s --implicit-check-not=decoy
// RUN: %{from-plugin} | FileCheck %s --implicit-check-not=decoy
// RUN: %{from-optimised-ir} | FileCheck %s

// CHECK: {{^}}fire wanted indirect

#include <sys/uio.h>
#include <unistd.h>

typedef int (*Hook)(void);
int wanted(void) { return 0; }
int decoy(void) { return 1; }
Hook Parked = decoy;

struct Message {
  long Kind;
  Hook Run;
};

__attribute__((noinline)) void put(int To, const void *Bytes, size_t Size) {
  write(To, Bytes, Size);
}
__attribute__((noinline)) int fire(int From) {
  struct Message Received;
  readv(From, &(struct iovec){&Received, sizeof Received}, 1);
  return Received.Run();
}

int main(void) {
  int Ends[2];
  struct Message Sent = {1, wanted};
  pipe(Ends);
  put(Ends[1], &Sent, sizeof Sent);
  return fire(Ends[0]);
}
