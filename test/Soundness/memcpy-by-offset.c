// memcpy loads and stores a pointer by its offset, in an arena that holds
// records of too many types for their fields to be joined without evidence.
// RUN: %{from-ir} | FileCheck %s --implicit-check-not=decoy
// RUN: %{from-plugin} | FileCheck %s --implicit-check-not=decoy
// RUN: %{from-optimised-ir} | FileCheck %s
// REDEFINE: %{flags} = -DSTORES
// RUN: %{from-ir} | FileCheck %s --implicit-check-not=decoy
// RUN: %{from-plugin} | FileCheck %s --implicit-check-not=decoy

// CHECK-COUNT-16: {{^}}fire wanted{{[0-9]+}} indirect

#include <stddef.h>
#include <stdlib.h>
#include <string.h>

#define NOINLINE __attribute__((noinline))
typedef struct Ops {
  long Id;
  int (*Call)(void);
} *Hook;
int known(void) { return 0; }
int decoy(void) { return 1; }
struct Ops Known = {0, known};
int (*Parked)(void) = decoy;

static char *Next;
NOINLINE void *take(size_t Size) {
  if (!Next)
    Next = calloc(1, 4096);
  char *Block = Next;
  Next += Size;
  return Block;
}
NOINLINE int fire(Hook Run) { return Run->Call(); }

#ifdef STORES
NOINLINE void put(void *Object, size_t Offset, Hook Run) {
  memcpy((char *)Object + Offset, &Run, sizeof Run);
}
#define PASS(Object, Offset, Target) (put(Object, Offset, Target), Object->Run)
#else
NOINLINE Hook get(void *Object, size_t Offset) {
  Hook Run;
  memcpy(&Run, (char *)Object + Offset, sizeof Run);
  return Run;
}
#define PASS(Object, Offset, Target) (Object->Run = Target, get(Object, Offset))
#endif

#define DEFINE(N)                                                              \
  struct Record##N {                                                           \
    int Kind;                                                                  \
    Hook Run;                                                                  \
    char *Name;                                                                \
    long After[N];                                                             \
  };                                                                           \
  int wanted##N(void) { return 0; }                                            \
  struct Ops Ops##N = {0, wanted##N};                                          \
  int use##N(void) {                                                           \
    struct Record##N *New = take(sizeof *New);                                 \
    New->Name = (char *)New;                                                   \
    return fire(PASS(New, offsetof(struct Record##N, Run), &Ops##N));          \
  }
#define USE(N) +use##N()
// clang-format off
#define EACH(F)                                                                \
  F(1) F(2) F(3) F(4) F(5) F(6) F(7) F(8)                                      \
  F(9) F(10) F(11) F(12) F(13) F(14) F(15) F(16)
// clang-format on

EACH(DEFINE)
int main(void) { return fire(&Known) EACH(USE); }
