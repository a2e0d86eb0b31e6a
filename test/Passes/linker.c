// ld.lld loads the same library, and runs cg-T on the merged module.
// RUN: rm -f %t.tsv
// RUN: %clang -flto -fplugin=%pta_plugin -fuse-ld=lld %s -o %t \
// RUN:   -Xlinker --load-pass-plugin=%pta_plugin \
// RUN:   -Xlinker '--lto-newpm-passes=cg-vta<out=%t.tsv>,lto<O0>'
// RUN: FileCheck %s < %t.tsv

// CHECK: main target indirect vta

static int target(void) { return 0; }
int (*slot)(void) = target;
int main(void) { return slot(); }
