// A field is written through one struct and read through another with the same
// first fields.
// REDEFINE: %{flags} = -fno-strict-aliasing
// RUN: %{from-ir} | FileCheck %s --implicit-check-not=decoy
// RUN: %{from-plugin} | FileCheck %s --implicit-check-not=decoy
// RUN: %{from-optimised-ir} | FileCheck %s

// CHECK: {{^}}fire wanted indirect

typedef int (*Hook)(void);
int wanted(void) { return 0; }
int decoy(void) { return 1; }

struct Header {
  int Kind;
  Hook Call;
};
struct Text {
  int Kind;
  Hook Print;
  Hook Spare;
};

__attribute__((noinline)) int fire(struct Header *Object) {
  return Object->Call();
}

int main(void) {
  struct Text Line;
  Line.Print = wanted;
  Line.Spare = decoy;
  return fire((struct Header *)&Line);
}
