// The symbols that mold adds are not taken for objects without facts.
// REQUIRES: mold
// RUN: %clangxx -fplugin=%pta_plugin -fPIC -shared -fuse-ld=mold %s -o %t
// RUN: %pta gaps %t | FileCheck %s

// CHECK: no gaps
thread_local int Count;
void callee() { ++Count; }
void caller() { callee(); }
