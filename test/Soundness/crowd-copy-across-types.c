// One function copies many types of record, each into another type.
// RUN: %{from-ir} | FileCheck %s --implicit-check-not=decoy
// RUN: %{from-plugin} | FileCheck %s --implicit-check-not=decoy
// RUN: %{from-optimised-ir} | FileCheck %s
// REDEFINE: %{flags} = -DARENA
// RUN: %{from-ir} | FileCheck %s --implicit-check-not=decoy
// RUN: %{from-plugin} | FileCheck %s --implicit-check-not=decoy
// REDEFINE: %{flags} = -DARENA -DDIRECT
// RUN: %{from-ir} | FileCheck %s --implicit-check-not=decoy
// RUN: %{from-plugin} | FileCheck %s --implicit-check-not=decoy

// CHECK-COUNT-16: {{^}}fire wanted{{[0-9]+}} indirect

#include "Inputs/crowd.h"

NOINLINE void copy(void *To, void *From, size_t Size) {
  memcpy(To, From, Size);
}

#define TYPES(N)                                                               \
  struct Record##N {                                                           \
    int Kind;                                                                  \
    Hook Run;                                                                  \
    long After[N];                                                             \
  };                                                                           \
  struct Longer##N {                                                           \
    int Kind;                                                                  \
    Hook Run;                                                                  \
    long After[N];                                                             \
    short More;                                                                \
  };
#define PASS(N, Target)                                                        \
  NEW(struct Record##N, From);                                                 \
  NEW(struct Longer##N, To);                                                   \
  From->Run = Target;                                                          \
  copy(To, From, sizeof *From);                                                \
  return To->Run;
CROWD
