// One function reads many types of record through the header that they share.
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

struct Header {
  int Kind;
  Hook Run;
};
NOINLINE Hook get(struct Header *Object) { return Object->Run; }

#define TYPES(N)                                                               \
  struct Record##N {                                                           \
    int Kind;                                                                  \
    Hook Run;                                                                  \
    long After[N];                                                             \
  };
#define PASS(N, Target)                                                        \
  NEW(struct Record##N, Object);                                               \
  Object->Run = Target;                                                        \
  return get((struct Header *)Object);
CROWD
