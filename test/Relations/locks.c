// The bundled bug finder reports the one lock that no caller can release.
// RUN: %clang -fplugin=%pta_plugin -c %s -o %t.o
// RUN: %pta datalog locks.datalog %t.o | FileCheck %s

// CHECK:      Tuples in neverReleased: (1)
// CHECK-NEXT: neverReleased("forget#0 at {{.*}}locks.c:[[#@LINE+11]]:

#include <pthread.h>

pthread_mutex_t Lock;

void take(void) { pthread_mutex_lock(&Lock); }
void pair(void) {
  take();
  pthread_mutex_unlock(&Lock);
}
void *forget(void *Unused) { return pthread_mutex_lock(&Lock), Unused; }

int main(void) {
  pthread_t Other;
  pair();
  return pthread_create(&Other, 0, forget, 0);
}
