// A record comes back from `void *` as another, whose callback has another type.
// RUN: %{from-ir} | FileCheck %s --implicit-check-not=decoy
// RUN: %{from-plugin} | FileCheck %s --implicit-check-not=decoy
// RUN: %{from-optimised-ir} | FileCheck %s

// CHECK: {{^}}fire closeFile indirect

#include <stdlib.h>

int decoy(void) { return 1; }
int (*Parked)(void) = decoy;

struct File {
  int Descriptor;
};
struct Handle {
  int Number;
};
struct FileOps {
  int (*Close)(struct File *);
};
struct HandleOps {
  int (*Close)(struct Handle *);
};
int closeFile(struct File *Open) { return Open->Descriptor; }

__attribute__((noinline)) void *make(void) {
  struct FileOps *Ops = malloc(sizeof *Ops);
  Ops->Close = closeFile;
  return Ops;
}
__attribute__((noinline)) int fire(void *Untyped) {
  struct HandleOps *Ops = Untyped;
  struct Handle Open = {0};
  return Ops->Close(&Open);
}

int main(void) { return fire(make()); }
