// The user of a library may call any virtual function of what it throws. In a
// whole program, only the runtime's own calls are added.
// RUN: %clangxx -c -emit-llvm %s -o %t.bc
// RUN: %pta graph --format=tsv --library %t.bc | FileCheck %s
// RUN: %pta graph --format=tsv --library --tier=vta %t.bc | FileCheck %s
// RUN: %pta graph --format=tsv --library --tier=rta %t.bc | FileCheck %s
// RUN: %pta graph --format=tsv %t.bc \
// RUN:   | FileCheck %s --check-prefix=WHOLE --implicit-check-not=explain

// CHECK: {{^}}<external> _ZN12_GLOBAL__N_16Detail7explainEv callback
// WHOLE: {{^}}main __cxa_throw direct

namespace {
struct Detail {
  virtual void explain() {}
};
} // namespace

int main() { throw Detail(); }
