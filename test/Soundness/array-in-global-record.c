// An array in a global is written by index and read through a pointer.
// RUN: %{from-ir} | FileCheck %s
// RUN: %{from-plugin} | FileCheck %s

// CHECK: {{^}}fire wanted indirect

#define NOINLINE __attribute__((noinline))
typedef int (*Hook)(void);
int wanted(void) { return 0; }

struct Table {
  long Count;
  Hook Hooks[3];
} To;
struct {
  char Name[40];
  Hook Hooks[3];
} From = {"", {0, wanted}};
int Index = 1;

NOINLINE int fire(struct Table *In) { return In->Hooks[Index](); }
int main(void) {
  To.Hooks[Index] = From.Hooks[Index];
  return fire(&To);
}
