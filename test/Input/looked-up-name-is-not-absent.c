// dlsym may find a name that the program neither defines nor imports.
// RUN: %clang -fplugin=%pta_plugin %s -o %t
// RUN: %pta graph --tier=rta --format=tsv %t | FileCheck %s

// CHECK: main <external> indirect
// CHECK: main getpid indirect
#include <dlfcn.h>
int main(void) { ((void (*)(void))dlsym(0, "getpid"))(); }
