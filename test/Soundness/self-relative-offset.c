// An offset of 32 or 64 bits leads from the record that holds it to another.
// RUN: %{from-ir} | FileCheck %s --implicit-check-not=decoy
// RUN: %{from-plugin} | FileCheck %s --implicit-check-not=decoy
// RUN: %{from-optimised-ir} | FileCheck %s

// CHECK: {{^}}fire wanted indirect

#include <stddef.h>
#include <stdint.h>

typedef int (*Hook)(void);
int wanted(void) { return 0; }
int decoy(void) { return 1; }
Hook Parked = decoy;

struct Near {
  long Id;
  int32_t Next;
};
struct Far {
  long Id;
  ptrdiff_t Next;
};

__attribute__((noinline)) void linkNear(struct Near *From, void *To) {
  From->Next = (char *)To - (char *)From;
}
__attribute__((noinline)) void linkFar(struct Far *From, void *To) {
  From->Next = (char *)To - (char *)From;
}
__attribute__((noinline)) int fire(struct Near *First) {
  struct Far *Second = (struct Far *)((char *)First + First->Next);
  return (*(Hook *)((char *)Second + Second->Next))();
}

int main(void) {
  struct Near First;
  struct Far Second;
  Hook Last = wanted;
  linkNear(&First, &Second);
  linkFar(&Second, &Last);
  return fire(&First);
}
