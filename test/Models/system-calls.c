// An object does not escape through a harmless system call, but does through
// one whose number is not known. 202 is futex on x86-64.
// RUN: %clang -S -emit-llvm %s -o %t.ll
// RUN: %pta graph --format=tsv %t.ll | cut -f1-3 \
// RUN:   | FileCheck %s --match-full-lines --implicit-check-not=kept

// CHECK:      <external> given callback
// CHECK:      call_given <external> indirect
// CHECK-NEXT: call_given given indirect
// CHECK-NEXT: call_waiter kept indirect
// CHECK-NEXT: main call_given direct

long syscall(long number, ...);

struct waiter {
  int word;
  void (*wake)(void);
};
void kept(void) {}
void given(void) {}
void call_waiter(struct waiter *waiter) { waiter->wake(); }
void call_given(void (**function)(void)) { (*function)(); }

int main(int count, char **arguments) {
  struct waiter waiter = {0, kept};
  syscall(202, &waiter.word, 1, 1);
  call_waiter(&waiter);

  void (*function)(void) = given;
  syscall(count, &function);
  call_given(&function);
}
