// In a library, a call on a caller's object lists the library's own overriders.
// RUN: %clangxx -fPIC -shared -fplugin=%pta_plugin %s -o %t.so
// RUN: %pta graph --format=tsv %t.so | FileCheck %s

// CHECK: {{^}}_ZN3Job3runEv <external> virtual
// CHECK: {{^}}_ZN3Job3runEv _ZN3Job4stepEv virtual

struct Job {
  void run();
  virtual void step();
};
void Job::run() { step(); }
void Job::step() {}
