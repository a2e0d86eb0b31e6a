// A binary without facts gets one line that says what is missing.
// RUN: %clang %s -o %t.plain
// RUN: not %pta graph %t.plain 2>&1 | FileCheck %s --check-prefix=PLAIN --implicit-check-not=pta:
// RUN: %clang -fplugin=%pta_plugin %s -s -o %t.stripped
// RUN: not %pta graph %t.stripped 2>&1 | FileCheck %s --check-prefix=STRIPPED
// RUN: not %pta graph %s 2>&1 | FileCheck %s --check-prefix=SOURCE

// PLAIN: pta: {{.*}}.plain: no facts: compile it with -fplugin=libPTA.so
// STRIPPED: .stripped: no facts: it was stripped
// SOURCE: no-facts.c: not an ELF file, an archive or LLVM IR
int main(void) { return 0; }
