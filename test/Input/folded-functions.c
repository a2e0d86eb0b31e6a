// Functions that the linker folds or removes keep their own edges.
// RUN: %clang -fplugin=%pta_plugin -ffunction-sections -c %s -o %t.o
// DEFINE: %{link} = %clang %t.o -Wl,--icf=all,--gc-sections -o %t
// DEFINE: %{check} = %pta graph --format=tsv %t 2>&1 | FileCheck %s
// RUN: %{link} -fuse-ld=gold && %{check}
// RUN: %{link} -fuse-ld=lld && %{check}

// CHECK: <root> main
// CHECK-NEXT: left one direct
// CHECK-NEXT: main left direct
// CHECK-NEXT: main two direct
// CHECK-NEXT: no gaps
void one(void) {}
void two(void) {}
void left(void) { one(); }
void removed(void) { two(); }
int main(void) { left(), two(); }
