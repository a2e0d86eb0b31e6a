// --debug-dir finds a debug file by its build id, or by its link.
// RUN: rm -rf %t && mkdir -p %t/ids/.build-id/ab %t/flat && cd %t
// RUN: %clang -fplugin=%pta_plugin -Wl,--build-id=0xabcdef01 %s -o app
// RUN: llvm-objcopy --only-keep-debug app ids/.build-id/ab/cdef01.debug
// RUN: llvm-objcopy --only-keep-debug app flat/app.debug
// RUN: llvm-objcopy --strip-all --add-gnu-debuglink=flat/app.debug app
// RUN: %pta graph --format=tsv --debug-dir ids app | FileCheck %s
// RUN: %pta graph --format=tsv --debug-dir flat app | FileCheck %s
// RUN: not %pta graph app 2>&1 | FileCheck %s --check-prefix=HINT
// RUN: not %pta graph --debug-dir app app 2>&1 | FileCheck %s --check-prefix=BAD

// CHECK: main leaf direct
// HINT: see --debug-dir
// BAD: --debug-dir: app is not a folder
int leaf(void) { return 0; }
int main(void) { return leaf(); }
