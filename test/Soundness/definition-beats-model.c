// The program's own qsort is analysed, not the model of the library's.
// REDEFINE: %{flags} = -fno-builtin
// RUN: %{from-ir} | FileCheck %s --implicit-check-not=decoy
// RUN: %{from-plugin} | FileCheck %s --implicit-check-not=decoy
// RUN: %{from-optimised-ir} | FileCheck %s

// CHECK: {{^}}qsort wanted indirect

typedef int (*Hook)(void);
int wanted(void) { return 0; }
int decoy(void) { return 1; }
Hook Chosen = wanted;
int Result = 1;

__attribute__((noinline)) void qsort(void *Base, unsigned long Count,
                                     unsigned long Size, Hook Compare) {
  Result = Chosen();
}

int main(void) {
  qsort(0, 0, 0, decoy);
  return Result;
}
