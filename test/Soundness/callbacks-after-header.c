// The callbacks that follow a header are called as an array of another type.
// RUN: %{from-ir} | FileCheck %s --implicit-check-not=decoy
// RUN: %{from-plugin} | FileCheck %s --implicit-check-not=decoy
// RUN: %{from-optimised-ir} | FileCheck %s

// CHECK: {{^}}fire wanted indirect

int decoy(void) { return 1; }
int (*Parked)(void) = decoy;

struct Service {
  long NumMethods;
};
struct Lookup {
  struct Service Header;
  int (*Find)(struct Lookup *);
};
typedef int (*Method)(struct Service *);
int wanted(struct Lookup *Self) { return !Self; }
struct Lookup Table = {{1}, wanted};

__attribute__((noinline)) int fire(struct Service *Any, int Index) {
  return ((Method *)(Any + 1))[Index](Any);
}

int main(int Count, char **Arguments) { return fire(&Table.Header, Count - 1); }
