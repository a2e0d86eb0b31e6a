// Damaged facts and a truncated binary are errors that name the file.
// RUN: %clang -fplugin=%pta_plugin %s -o %t
// RUN: llvm-objcopy --dump-section .debug_pta=%t.facts %t
// RUN: head -c 40 %t.facts > %t.short
// RUN: llvm-objcopy --update-section .debug_pta=%t.short %t %t.damaged
// RUN: not %pta graph %t.damaged 2>&1 | FileCheck %s
// RUN: head -c 2000 %t > %t.cut
// RUN: not %pta graph %t.cut 2>&1 | FileCheck %s --check-prefix=CUT

// CHECK: .damaged: the facts at byte 0 are damaged: they are cut short
// CUT: .cut: cannot read the ELF file
int main(void) { return 0; }
