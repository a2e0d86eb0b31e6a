// An initialiser of anonymous type holds records that do not divide its size.
// RUN: %{from-ir} | FileCheck %s
// RUN: %{from-plugin} | FileCheck %s

// CHECK: {{^}}fire wanted indirect

#define NOINLINE __attribute__((noinline))
typedef int (*Hook)(void);
int wanted(void) { return 0; }

struct Entry {
  long Id;
  Hook Run;
  long Flags;
};
struct {
  long Count;
  struct Entry Entries[40];
} Registry = {2, {{0}, {1, wanted}}};

NOINLINE int fire(struct Entry *Found) { return Found->Run(); }
int main(void) { return fire(&Registry.Entries[1]); }
