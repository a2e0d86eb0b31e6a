// A library function calls back what its model says, and the calls that lead
// into the library are shown with it.
// RUN: %clang -fplugin=%pta_plugin %s -o %t
// RUN: %pta callers compare %t | FileCheck %s
// RUN: %pta callees qsort %t | FileCheck %s --check-prefix=CALLEES

// CHECK:      <- qsort [callback, conservative: some caller hands it over; model
// CHECK-NEXT:   .. from main at
// CALLEES:    -> compare [callback, conservative: some caller hands it over; model
#include <stdlib.h>

static int compare(const void *Left, const void *Right) { return 0; }
int main(int Count, char **Words) { qsort(Words, Count, 8, compare); }
