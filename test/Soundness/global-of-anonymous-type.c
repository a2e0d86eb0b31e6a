// A global whose initialiser gives it an anonymous IR type is read through its
// declared struct.
// RUN: %{from-ir} | FileCheck %s --implicit-check-not=decoy
// RUN: %{from-plugin} | FileCheck %s --implicit-check-not=decoy
// RUN: %{from-optimised-ir} | FileCheck %s

// CHECK: {{^}}fire wanted indirect

typedef int (*Hook)(void);
int wanted(void) { return 0; }
int decoy(void) { return 1; }

struct Entry {
  union {
    char Small;
    long Large;
  } Key;
  Hook Call, Spare;
};
struct Entry Table[40] = {{{.Small = 1}, 0, decoy},
                          {{.Large = 2}, wanted, decoy}};

__attribute__((noinline)) int fire(int Index) { return Table[Index].Call(); }

int main(void) { return fire(1); }
