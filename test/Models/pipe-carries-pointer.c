// A pointer that is written to a pipe comes out of a read.
// RUN: %clang -S -emit-llvm %s -o %t.ll
// RUN: %pta graph %t.ll | FileCheck %s

#include <unistd.h>

void sent(void) {}
void kept(void) {}
void (*volatile parked)(void) = kept;

// CHECK-LABEL: {{^}}main
// CHECK-NEXT:    indirect call
// CHECK-NEXT:      -> sent
// CHECK-EMPTY:
int main(void) {
  int ends[2];
  void (*out)(void) = sent, (*in)(void);
  pipe(ends);
  write(ends[1], &out, sizeof out);
  read(ends[0], &in, sizeof in);
  in();
  return !parked;
}
