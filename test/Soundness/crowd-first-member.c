// One function writes the first member of many types of record.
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

NOINLINE void put(void *Object, Hook Run) { *(Hook *)Object = Run; }

#define TYPES(N)                                                               \
  struct Record##N {                                                           \
    Hook Run;                                                                  \
    long After[N];                                                             \
  };
#define PASS(N, Target)                                                        \
  NEW(struct Record##N, Object);                                               \
  put(Object, Target);                                                         \
  return Object->Run;
CROWD
