// An element that is spliced into a list is found there.
// RUN: %clangxx -S -emit-llvm %s -o %t.ll
// RUN: %pta graph %t.ll | FileCheck %s

#include <list>

void moved() {}
void elsewhere() {}

// CHECK-LABEL: {{^}}main
// CHECK-NEXT:    indirect call
// CHECK-NEXT:      -> moved()
// CHECK-EMPTY:
int main() {
  std::list<void (*)()> From = {moved}, To;
  void (*volatile Parked)() = elsewhere;
  To.splice(To.end(), From);
  To.front()();
}
