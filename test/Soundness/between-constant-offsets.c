// A pointer goes from one byte offset to another, and is then read by name.
// RUN: %{from-ir} | FileCheck %s
// RUN: %{from-plugin} | FileCheck %s

// CHECK: {{^}}fire wanted indirect

#define NOINLINE __attribute__((noinline))
typedef int (*Hook)(void);
int wanted(void) { return 0; }

struct Short {
  long Id;
  Hook Run;
};
struct Long {
  char Name[80];
  Hook Run;
};

NOINLINE void move(char *To, char *From) {
  *(Hook *)(To + 8) = *(Hook *)(From + 80);
}
NOINLINE int fire(struct Short *In) { return In->Run(); }
int main(void) {
  struct Short To;
  struct Long From;
  From.Run = wanted;
  move((char *)&To, (char *)&From);
  return fire(&To);
}
