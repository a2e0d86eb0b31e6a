// What the compiler calls for processor detection and for its sanitizers is not
// unseen code, so an object that they are told about does not escape.
// RUN: %clang -fsanitize=null,alignment -c -emit-llvm %s -o %t.bc
// RUN: %pta graph --format=tsv %t.bc \
// RUN:   | FileCheck %s --implicit-check-not='<external>'

// CHECK: {{^}}fire __ubsan_handle_type_mismatch_v1 direct
// CHECK: {{^}}fire wanted indirect

int __cpu_indicator_init(void);
void __asan_handle_no_return(void);
long __sysconf(int);

struct Job {
  void (*Run)(void);
};
void wanted(void) {}
void fire(struct Job *Next) { Next->Run(); }

int main(void) {
  struct Job First = {wanted};
  __cpu_indicator_init();
  __asan_handle_no_return();
  fire(&First);
  return __sysconf(0);
}
