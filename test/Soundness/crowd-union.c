// One function reads many unions through the member that they all have.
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

struct Any {
  int Kind;
  Hook Run;
};
NOINLINE Hook get(struct Any *Object) { return Object->Run; }

#define TYPES(N)                                                               \
  struct Record##N {                                                           \
    int Kind;                                                                  \
    Hook Run;                                                                  \
    long After[N];                                                             \
  };                                                                           \
  union Either##N {                                                            \
    struct Any Common;                                                         \
    struct Record##N Own;                                                      \
  };
#define PASS(N, Target)                                                        \
  NEW(union Either##N, Object);                                                \
  Object->Own.Run = Target;                                                    \
  return get(&Object->Common);
CROWD
