// A callback is copied out of an untyped record, and called as another type.
// RUN: %{from-ir} | FileCheck %s --implicit-check-not=decoy
// RUN: %{from-plugin} | FileCheck %s --implicit-check-not=decoy
// RUN: %{from-optimised-ir} | FileCheck %s

// CHECK: {{^}}fire wanted indirect

#include <stddef.h>
#include <string.h>

int decoy(void) { return 1; }
int (*Parked)(void) = decoy;

struct Handle;
struct File {
  long Descriptor;
  int (*Close)(struct File *);
};
int wanted(struct File *Self) { return !Self; }
struct File Input = {0, wanted};

__attribute__((noinline)) int fire(void *Object, size_t Offset) {
  int (*Close)(struct Handle *);
  memcpy(&Close, (char *)Object + Offset, sizeof Close);
  return Close(Object);
}

int main(void) { return fire(&Input, offsetof(struct File, Close)); }
