// The symbols that mold adds are not taken for objects without facts.
// REQUIRES: mold
// RUN: %clangxx -fplugin=%pta_plugin -fPIC -c %s -o %t.o
// mold does not run with the ASan runtime that the asan preset preloads.
// RUN: env -u LD_PRELOAD %clangxx -shared -fuse-ld=mold %t.o -o %t
// RUN: %pta gaps %t | FileCheck %s

// CHECK: no gaps
thread_local int Count;
void callee() { ++Count; }
void caller() { callee(); }
