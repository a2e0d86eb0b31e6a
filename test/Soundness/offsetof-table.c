// A field that is written by name is read at an offset kept in a table.
// RUN: %{from-ir} | FileCheck %s --implicit-check-not=decoy
// RUN: %{from-plugin} | FileCheck %s --implicit-check-not=decoy
// RUN: %{from-optimised-ir} | FileCheck %s

// CHECK: {{^}}fire wanted indirect

#include <stddef.h>

typedef int (*Hook)(void);
int wanted(void) { return 0; }
int decoy(void) { return 1; }

struct Options {
  int Level;
  Hook OnError;
} Used, Unused = {0, decoy};
size_t Offsets[] = {offsetof(struct Options, Level),
                    offsetof(struct Options, OnError)};

__attribute__((noinline)) int fire(void *Base, int Which) {
  return (*(Hook *)((char *)Base + Offsets[Which]))();
}

int main(void) {
  Used.OnError = wanted;
  return fire(&Used, 1);
}
