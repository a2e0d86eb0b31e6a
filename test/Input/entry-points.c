// What the linker options -e, -init and -fini name is a root.
// RUN: %clang -fplugin=%pta_plugin %s -Wl,-e,entry,-init=early,-fini=late -o %t
// RUN: %pta graph --format=tsv %t | FileCheck %s --implicit-check-not=unused

// CHECK: <root> early root initializer
// CHECK: <root> entry root initializer
// CHECK: <root> late root initializer
void entry(void) {}
void early(void) {}
void late(void) {}
void unused(void) {}
int main(void) {}
