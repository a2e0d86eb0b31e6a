// A model reads and writes each word of a struct that has no array.
// RUN: %{from-ir} | FileCheck %s
// RUN: %{from-plugin} | FileCheck %s

// CHECK: {{^}}main wanted indirect

#include <unistd.h>
struct Job {
  long Id;
  int (*Run)(void);
};
int wanted(void) { return 0; }
int main(void) {
  int Ends[2];
  struct Job Sent, Got;
  Sent.Run = wanted;
  pipe(Ends);
  write(Ends[1], &Sent, sizeof Sent);
  read(Ends[0], &Got, sizeof Got);
  return Got.Run();
}
