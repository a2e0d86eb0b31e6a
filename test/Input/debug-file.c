// Facts are read from a compressed separate debug file, if it is of this build.
// RUN: rm -rf %t && mkdir -p %t/.debug && cd %t
// RUN: %clang -fplugin=%pta_plugin %s -o app
// RUN: llvm-objcopy --only-keep-debug --compress-debug-sections=zlib app .debug/app.debug
// RUN: llvm-objcopy --strip-all --add-gnu-debuglink=.debug/app.debug app
// RUN: %pta graph --format=tsv app | FileCheck %s
// RUN: not %pta graph .debug/app.debug 2>&1 | FileCheck %s --check-prefix=ITSELF
// RUN: %clang -fplugin=%pta_plugin -O1 %s -o .debug/app.debug
// RUN: not %pta graph app 2>&1 | FileCheck %s --check-prefix=STALE

// CHECK: main leaf direct
// ITSELF: this is a separate debug file
// STALE: its debug file app.debug is missing, is from another build
int leaf(void) { return 0; }
int main(void) { return leaf(); }
