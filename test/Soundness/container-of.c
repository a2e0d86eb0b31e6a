// A pointer to an embedded link leads back to an earlier field of its host.
// RUN: %{from-ir} | FileCheck %s --implicit-check-not=decoy
// RUN: %{from-plugin} | FileCheck %s --implicit-check-not=decoy
// RUN: %{from-optimised-ir} | FileCheck %s

// CHECK: {{^}}fire wanted indirect

#include <stddef.h>

typedef int (*Hook)(void);
int wanted(void) { return 0; }
int decoy(void) { return 1; }

struct Link {
  struct Link *Next;
};
struct Job {
  Hook Spare, Run;
  struct Link Queue;
};

__attribute__((noinline)) int fire(struct Link *At) {
  return ((struct Job *)((char *)At - offsetof(struct Job, Queue)))->Run();
}

int main(void) {
  struct Job Work;
  Work.Spare = decoy;
  Work.Run = wanted;
  return fire(&Work.Queue);
}
