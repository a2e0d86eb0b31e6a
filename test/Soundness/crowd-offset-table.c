// One function reads a member of many types of record by its offset.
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

NOINLINE Hook get(void *Object, size_t Offset) {
  return *(Hook *)((char *)Object + Offset);
}

#define TYPES(N)                                                               \
  struct Record##N {                                                           \
    long Before[N];                                                            \
    Hook Run;                                                                  \
  };
#define PASS(N, Target)                                                        \
  NEW(struct Record##N, Object);                                               \
  Object->Run = Target;                                                        \
  return get(Object, offsetof(struct Record##N, Run));
CROWD
