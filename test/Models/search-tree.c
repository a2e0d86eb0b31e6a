// A key that tsearch stored comes back from tfind.
// RUN: %clang -S -emit-llvm %s -o %t.ll
// RUN: %pta graph %t.ll | FileCheck %s

#include <search.h>

struct task {
  int key;
  void (*run)(void);
};
void stored(void) {}
void probe(void) {}
int compare(const void *a, const void *b) { return *(int *)a - *(int *)b; }

// CHECK-LABEL: {{^}}main
// CHECK-NEXT:    indirect call
// CHECK-NEXT:      -> stored
// CHECK-NEXT:  {{^}}tfind
int main(void) {
  struct task first = {1, stored}, wanted = {1, probe};
  void *root = 0;
  tsearch(&first, &root, compare);
  (*(struct task **)tfind(&wanted, &root, compare))->run();
}
