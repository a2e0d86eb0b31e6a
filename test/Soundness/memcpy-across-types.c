// A copy of unknown length moves a field to another offset of another struct.
// RUN: %{from-ir} | FileCheck %s --implicit-check-not=decoy
// RUN: %{from-plugin} | FileCheck %s --implicit-check-not=decoy
// RUN: %{from-optimised-ir} | FileCheck %s

// CHECK: {{^}}fire wanted indirect

typedef int (*Hook)(void);
int wanted(void) { return 0; }
int decoy(void) { return 1; }

struct Old {
  Hook Call;
  long Size;
};
struct New {
  long Version;
  Hook Entry;
  long Size;
};
Hook Parked = decoy;

__attribute__((noinline)) void move(void *To, const void *From,
                                    unsigned long Size) {
  __builtin_memcpy(To, From, Size);
}

__attribute__((noinline)) int fire(struct New *Given) { return Given->Entry(); }

int main(void) {
  struct Old Before;
  struct New After;
  Before.Call = wanted;
  move((char *)&After + sizeof(long), &Before, sizeof Before);
  return fire(&After);
}
