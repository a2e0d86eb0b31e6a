// A vtable pointer that has been through arithmetic is still an address point, so
// `andersen` finds no method of another slot, which `rta` would not have.
// RUN: %clangxx -c -emit-llvm %s -o %t.bc
// RUN: %pta graph --format=tsv %t.bc | FileCheck %s --implicit-check-not='fire _ZN3Job6second'

// CHECK: {{^}}fire _ZN3Job5firstEv virtual

#include <cstdint>

struct Job {
  virtual void first() {}
  virtual void second() {}
};

extern "C" void fire(Job *Next) { Next->first(); }

int main(int Count, char **) {
  Job Only;
  void **Table = reinterpret_cast<void **>(&Only);
  *Table = reinterpret_cast<void *>(reinterpret_cast<uintptr_t>(*Table) +
                                    (Count - 1));
  fire(&Only);
}
