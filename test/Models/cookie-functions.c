// fopencookie calls the functions that it is passed by value.
// RUN: %clang -S -emit-llvm %s -o %t.ll
// RUN: %pta graph %t.ll | FileCheck %s

#define _GNU_SOURCE
#include <stdio.h>

void notify(void) {}

// CHECK-LABEL: {{^}}finish
// CHECK-NEXT:    indirect call
// CHECK-NEXT:      -> notify
// CHECK-NEXT:  {{^}}fopencookie
// CHECK-NEXT:    callback
// CHECK-NEXT:      -> finish
// CHECK-EMPTY:
int finish(void *cookie) { return (*(void (**)(void))cookie)(), 0; }

int main(void) {
  void (*hook)(void) = notify;
  cookie_io_functions_t functions = {.close = finish};
  return fclose(fopencookie(&hook, "w", functions));
}
