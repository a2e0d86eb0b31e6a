// A global's first member is written through its address, which is the global's.
// RUN: %{from-ir} | FileCheck %s
// RUN: %{from-plugin} | FileCheck %s

// CHECK: {{^}}fire wanted indirect

#define NOINLINE __attribute__((noinline))
typedef int (*Hook)(void);
int wanted(void) { return 0; }

struct {
  Hook Run;
  long Count;
} To;
struct {
  Hook Run;
  char Name[90];
} From = {wanted};

NOINLINE void assign(Hook *Left, Hook *Right) { *Left = *Right; }
NOINLINE int fire(void) { return To.Run(); }
int main(void) {
  assign(&To.Run, &From.Run);
  return fire();
}
