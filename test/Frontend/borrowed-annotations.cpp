// IR output has site ids, and none of the annotations that the plugin borrowed.
// RUN: %clangxx -O1 -fplugin=%pta_plugin -S -emit-llvm %s -o - | FileCheck %s \
// RUN:   --implicit-check-not=type.test --implicit-check-not='!type' \
// RUN:   --implicit-check-not='!dbg' --implicit-check-not=vcall_visibility \
// RUN:   --implicit-check-not='Debug Info' --implicit-check-not='Function Elim'

// CHECK: module asm "{{.*}}.debug_pta
// CHECK: call void %{{.*}}, !pta.site

struct Task {
  virtual void run();
};
void Task::run() {}
void start(Task &Next) { Next.run(); }
