// memcpy loads and stores a pointer by its offset, in records from an arena.
// RUN: %{from-ir} | FileCheck %s --implicit-check-not=decoy
// RUN: %{from-plugin} | FileCheck %s --implicit-check-not=decoy
// RUN: %{from-optimised-ir} | FileCheck %s

// CHECK: {{^}}fire fetched indirect
// CHECK: {{^}}main stored indirect

#include <stddef.h>
#include <stdlib.h>
#include <string.h>

typedef int (*Hook)(void);
int fetched(void) { return 0; }
int stored(void) { return 0; }
int decoy(void) { return 1; }
Hook Parked = decoy;

struct Source {
  int Kind;
  Hook Run;
};
struct Sink {
  short Kind;
  Hook Run;
};

static char *Next;
__attribute__((noinline)) void *take(size_t Size) {
  if (!Next)
    Next = calloc(1, 4096);
  return (Next += Size) - Size;
}
__attribute__((noinline)) int fire(void *Object, size_t Offset) {
  Hook Run;
  memcpy(&Run, (char *)Object + Offset, sizeof Run);
  return Run();
}
__attribute__((noinline)) void put(void *Object, size_t Offset, Hook Run) {
  memcpy((char *)Object + Offset, &Run, sizeof Run);
}

int main(void) {
  struct Source *From = take(sizeof *From);
  struct Sink *To = take(sizeof *To);
  From->Run = fetched;
  put(To, offsetof(struct Sink, Run), stored);
  return fire(From, offsetof(struct Source, Run)) + To->Run();
}
