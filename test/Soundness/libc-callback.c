// qsort calls the comparison with pointers into the array.
// RUN: %{from-ir} | FileCheck %s --implicit-check-not=decoy
// RUN: %{from-plugin} | FileCheck %s --implicit-check-not=decoy
// RUN: %{from-optimised-ir} | FileCheck %s

// CHECK: {{^}}compare wanted indirect
// CHECK: {{^}}qsort compare callback

#include <stdlib.h>

typedef int (*Hook)(void);
int wanted(void) { return 0; }
int decoy(void) { return 1; }

struct Row {
  Hook Key, Spare;
};
int Result = 1;
int compare(const void *Left, const void *Right) {
  return Result = ((const struct Row *)Left)->Key();
}

int main(void) {
  struct Row Rows[] = {{wanted, decoy}, {wanted, decoy}};
  qsort(Rows, 2, sizeof *Rows, compare);
  return Result;
}
