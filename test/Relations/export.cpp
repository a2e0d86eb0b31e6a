// `pta facts` writes each relation with names, with numbers, and with its declaration.
// RUN: rm -rf %t && %clangxx -fplugin=%pta_plugin -c %s -o %t.o
// RUN: %pta facts -o %t/new %t.o
// RUN: cd %t/new && cat subtype.facts dispatch.facts edge.facts facts.datalog | FileCheck %s
// RUN: head -1 takes.tuples | FileCheck %s --check-prefix=HEADER
// RUN: not %pta facts %t.o 2>&1 | FileCheck %s --check-prefix=USAGE

// CHECK: {{^}}Job Print{{$}}
// CHECK: {{^}}selector0 _ZTV5Print+16 _ZN5Print3runEv{{$}}
// CHECK: {{^}}fire#0 at {{.*}}export.cpp:[[#@LINE+14]]:{{[0-9]+}} _ZN5Print3runEv{{$}}
// CHECK: {{^}}M {{[0-9]+}} M.map
// CHECK: {{^}}edge (site:I0, callee:M0) inputtuples

// HEADER: # M0:{{[0-9]+}} M1:{{[0-9]+$}}
// USAGE: give the folder for the relations with -o

struct Job {
  virtual void run() = 0;
};
struct Print : Job {
  void run() override {}
};

extern "C" void fire(Job &Next) { Next.run(); }

int main() {
  Print Only;
  fire(Only);
}
