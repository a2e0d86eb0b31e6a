// A thread-specific value reaches its key's destructor.
// RUN: %clang -S -emit-llvm %s -o %t.ll
// RUN: %pta graph %t.ll | FileCheck %s

#include <pthread.h>

struct cache {
  void (*flush)(void);
};
void write_back(void) {}

// CHECK-LABEL: {{^}}destroy
// CHECK-NEXT:    indirect call
// CHECK-NEXT:      -> write_back
// CHECK-NEXT:  {{^}}pthread_key_create
// CHECK-NEXT:    callback
// CHECK-NEXT:      -> destroy
// CHECK-EMPTY:
void destroy(void *value) { ((struct cache *)value)->flush(); }

int main(void) {
  static struct cache mine = {write_back};
  pthread_key_t key;
  pthread_key_create(&key, destroy);
  pthread_setspecific(key, &mine);
  pthread_exit(0);
}
