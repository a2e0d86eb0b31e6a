// Sends 16 objects of 16 types through one shared function, which hands a Hook
// to a site that also has another target. A test defines
//
//   TYPES(N)         the types of object N
//   PASS(N, Target)  statements that store Target and return it from elsewhere
//
// and ends with CROWD. With ARENA all objects lie in one block. With DIRECT a
// Hook is a function, and otherwise a table that holds one.

#include <stddef.h>
#include <stdlib.h>
#include <string.h>

#define NOINLINE __attribute__((noinline))

#ifdef DIRECT
typedef int (*Hook)(void);
#define HOOK(Name, Function) Hook const Name = Function;
NOINLINE int fire(Hook Run) { return Run(); }
#else
typedef struct Ops {
  long Id;
  int (*Call)(void);
} *Hook;
#define HOOK(Name, Function) struct Ops Name[] = {{0, Function}};
NOINLINE int fire(Hook Run) { return Run->Call(); }
#endif

#ifdef ARENA
static char *Next;
NOINLINE void *take(size_t Size) {
  if (!Next)
    Next = calloc(1, 8192);
  char *Block = Next;
  Next += Size;
  return Block;
}
#else
#define take(Size) calloc(1, Size)
#endif
#define NEW(Type, Name) Type *Name = take(sizeof(Type))

int known(void) { return 0; }
int decoy(void) { return 1; }
HOOK(Known, known)
int (*Parked)(void) = decoy;

#define DEFINE(N)                                                              \
  TYPES(N)                                                                     \
  int wanted##N(void) { return 0; }                                            \
  HOOK(Wanted##N, wanted##N)                                                   \
  NOINLINE Hook pass##N(void) { PASS(N, Wanted##N) }
#define USE(N) +fire(pass##N())
// clang-format off
#define EACH(F)                                                                \
  F(1) F(2) F(3) F(4) F(5) F(6) F(7) F(8)                                      \
  F(9) F(10) F(11) F(12) F(13) F(14) F(15) F(16)
// clang-format on
#define CROWD                                                                  \
  EACH(DEFINE)                                                                 \
  int main(void) { return fire(Known) EACH(USE); }
