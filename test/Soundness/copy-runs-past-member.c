// A copy that starts at one member also fills the next.
// RUN: %{from-ir} | FileCheck %s
// RUN: %{from-plugin} | FileCheck %s

// CHECK: {{^}}fire wanted indirect

#define NOINLINE __attribute__((noinline))
typedef int (*Hook)(void);
int wanted(void) { return 0; }

struct Short {
  long Id;
  Hook Open, Run;
};
struct Long {
  char Name[72];
  Hook Open, Run;
};
unsigned Count = 2;

NOINLINE void copy(struct Short *To, struct Long *From) {
  __builtin_memcpy(&To->Open, &From->Open, Count * sizeof(Hook));
}
NOINLINE int fire(struct Short *In) { return In->Run(); }
int main(void) {
  struct Short To;
  struct Long From;
  From.Open = 0;
  From.Run = wanted;
  copy(&To, &From);
  return fire(&To);
}
