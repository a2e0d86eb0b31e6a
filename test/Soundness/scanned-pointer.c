// A pointer is printed with %p and scanned back.
// RUN: %{from-ir} | FileCheck %s
// RUN: %{from-plugin} | FileCheck %s
// RUN: %{from-optimised-ir} | FileCheck %s

// CHECK: {{^}}fire wanted indirect

#include <stdio.h>

int wanted(void) { return 0; }

__attribute__((noinline)) int fire(const char *Text) {
  void *Read;
  sscanf(Text, "%20p", &Read);
  return ((int (*)(void))Read)();
}

int main(void) {
  char Text[32];
  snprintf(Text, sizeof Text, "%p", (void *)wanted);
  return fire(Text);
}
