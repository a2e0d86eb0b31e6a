// Records that are named only as local variables are read as words elsewhere.
// RUN: %{from-ir} | FileCheck %s --implicit-check-not=decoy
// RUN: %{from-plugin} | FileCheck %s --implicit-check-not=decoy
// RUN: %{from-optimised-ir} | FileCheck %s

// CHECK: {{^}}fire assigned indirect
// CHECK: {{^}}fire initialised indirect

typedef int (*Hook)(void);
int assigned(void) { return 0; }
int initialised(void) { return 0; }
int decoy(void) { return 1; }
Hook Parked = decoy;

struct First {
  int Kind;
  Hook Run;
  long Rest[3];
};
struct Second {
  short Kind;
  Hook Run;
  long Rest[4];
};

__attribute__((noinline)) int fire(void *Object, int Index) {
  return ((Hook *)Object)[Index]();
}

int main(int Count, char **Arguments) {
  struct First One;
  One.Run = assigned;
  struct Second Other = {.Run = initialised};
  return fire(&One, Count) + fire(&Other, Count);
}
