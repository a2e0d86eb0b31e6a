// The plugin adds its facts to the assembly of a C file, and nothing else.
// RUN: %clang -O2 -S %s -o %t.plain.s
// RUN: %clang -O2 -fplugin=%pta_plugin -S %s -o %t.s
// RUN: FileCheck %s < %t.s
// RUN: grep -Ev '^(.\.text)?$' %t.plain.s > %t.expected
// RUN: sed '/Start of file scope inline/,/End of file scope inline/d' %t.s \
// RUN:   | grep -Ev '^(.\.text)?$' | diff %t.expected -

// CHECK: .section .debug_pta,"R",@progbits

int sum(int (*get)(int), int count) {
  int total = 0;
  for (int i = 0; i < count; ++i)
    total += get(i);
  return total;
}
