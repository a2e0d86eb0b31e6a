// A pointer in a small record is copied with the struct that holds the record.
// RUN: %{from-ir} | FileCheck %s --implicit-check-not=decoy
// RUN: %{from-plugin} | FileCheck %s --implicit-check-not=decoy
// RUN: %{from-optimised-ir} | FileCheck %s

// CHECK: {{^}}fire wanted indirect

int wanted(void) { return 0; }
int decoy(void) { return 1; }

struct Table {
  long Version;
  int (*Call)(void);
};
struct Handle {
  const struct Table *Methods;
};
struct Owner {
  int Kind;
  struct Handle Held;
};
const struct Table Used = {1, wanted}, Spare = {1, decoy};
const struct Table *Parked = &Spare;

__attribute__((noinline)) int fire(struct Owner *Given) {
  return Given->Held.Methods->Call();
}

int main(void) {
  struct Owner First, Second;
  First.Held.Methods = &Used;
  Second = First;
  return fire(&Second);
}
