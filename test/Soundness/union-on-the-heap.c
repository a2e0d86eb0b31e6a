// Two large members of a union begin differently, and no variable has its type.
// RUN: %clang -c -emit-llvm %s -o %t.bc
// RUN: %pta graph --tier=andersen --format=tsv %t.bc | FileCheck %s

// CHECK: {{^}}fire wanted indirect

#include <stdlib.h>

typedef int (*Hook)(void);
int wanted(void) { return 0; }

union Message {
  struct {
    char Text[72];
    Hook Done;
    long Length;
  } Written;
  struct {
    double Values[9];
    Hook Done;
  } Measured;
};

int fire(union Message *Sent) { return Sent->Measured.Done(); }

int main(void) {
  union Message *Sent = malloc(sizeof *Sent);
  Sent->Written.Done = wanted;
  return fire(Sent);
}
