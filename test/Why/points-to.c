// Each pointer on a line is listed with the objects that it may lead to.
// RUN: %clang -fplugin=%pta_plugin -c %s -o %t.o
// RUN: %pta points-to points-to.c:42 %t.o | FileCheck %s
// RUN: %pta points-to points-to.c:42 --format=json %t.o | FileCheck %s --check-prefix=JSON
// RUN: sh -c '%pta points-to points-to.c:42 --tier=rta %t.o; echo status $?' \
// RUN:   | FileCheck %s --check-prefix=RTA
// RUN: sh -c '%pta points-to points-to.c:42 --budget=1 %t.o; echo status $?' \
// RUN:   | FileCheck %s --check-prefix=BUDGET
// RUN: not %pta points-to points-to.c:1 %t.o 2>&1 | FileCheck %s --check-prefix=NEAREST
// RUN: not %pta points-to other.c:42 %t.o 2>&1 | FileCheck %s --check-prefix=FILE

// CHECK:      in attach
// CHECK-NEXT:   the stored value at {{.*}}points-to.c:42:
// CHECK-NEXT:     -> Shared
// CHECK-NEXT:     -> a block allocated in main at {{.*}}points-to.c:48:
// CHECK-NEXT:   the pointer that is followed at {{.*}}points-to.c:42:
// CHECK-NEXT:     -> a local variable of main at {{.*}}
// CHECK-NOT:  {{.}}

// JSON: "known": true
// JSON: "role": "stored"
// JSON: "kind": "global"
// JSON: "kind": "heap"
// JSON: "role": "address"
// JSON: "kind": "local"

// RTA: unknown: rta keeps no sets of objects
// RTA: status 3
// BUDGET: unknown: the budget ran out, and xta keeps no sets of objects
// BUDGET: status 3
// NEAREST: no pointer is used there; the nearest lines that use one: 42
// FILE: the input has no code from a file named 'other.c'

#include <stdlib.h>

struct Node {
  long Value;
  struct Node *Next;
} Shared, Unused;

void attach(struct Node *To, struct Node *Next) {
  To->Next = Next; // On a line of its own.
}

int main(void) {
  struct Node Head;
  attach(&Head, &Shared);
  attach(&Head, malloc(sizeof Head));
}
