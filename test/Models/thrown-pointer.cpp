// A thrown pointer is caught as its value.
// RUN: %clangxx -S -emit-llvm %s -o %t.ll
// RUN: %pta graph %t.ll | FileCheck %s

struct Problem {
  virtual void report() {}
};

// CHECK-LABEL: {{^}}main
// CHECK-NEXT:    virtual call
// CHECK-NEXT:      -> Problem::report()
int main() {
  try {
    throw new Problem;
  } catch (Problem *Caught) {
    Caught->report();
  }
}
