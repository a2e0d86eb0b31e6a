// An edge through unseen code shows where the address leaves and where a
// pointer comes back. An edge that is absent is not denied at an open site.
// RUN: %clang -fplugin=%pta_plugin -c %s -o %t.o
// RUN: %pta why fire given %t.o | FileCheck %s
// RUN: %pta why '<external>' given %t.o | FileCheck %s --check-prefix=CALLBACK
// RUN: %pta why main fire %t.o | FileCheck %s --check-prefix=DIRECT
// RUN: %pta why main given %t.o | FileCheck %s --check-prefix=NONE
// RUN: sh -c '%pta why fire main %t.o; echo status $?' | FileCheck %s --check-prefix=OPEN
// RUN: not %pta why fire gvien %t.o 2>&1 | FileCheck %s --check-prefix=TYPO

// CHECK: address of given taken
// CHECK: given to keep, which is unseen code
// CHECK: comes from recall, which is unseen code
// CHECK: calls given

// CALLBACK: <external> -> given [callback, andersen]
// CALLBACK: given to keep, which is unseen code

// DIRECT:      main -> fire [direct]
// DIRECT-NEXT: in main
// DIRECT-NEXT: calls fire at

// NONE: no such edge under andersen; pta path finds longer chains of calls

// OPEN: the call is unknown because of a pointer from unseen code at
// OPEN: status 3

// TYPO: 'gvien' matches no function; did you mean given

typedef int (*Hook)(void);
void keep(Hook);
Hook recall(void);

int given(void) { return 0; }
int fire(void) { return recall()(); }

int main(void) {
  keep(given);
  return fire();
}
