// A callback is stored by a compare-and-exchange and taken out by an exchange.
// RUN: %{from-ir} | FileCheck %s --implicit-check-not=decoy
// RUN: %{from-plugin} | FileCheck %s --implicit-check-not=decoy
// RUN: %{from-optimised-ir} | FileCheck %s

// CHECK: {{^}}fire wanted indirect

typedef int (*Hook)(void);
int wanted(void) { return 0; }
int decoy(void) { return 1; }
Hook Slot, Parked;

__attribute__((noinline)) void offer(Hook Call) {
  Hook Empty = 0;
  __atomic_compare_exchange_n(&Slot, &Empty, Call, 0, __ATOMIC_SEQ_CST,
                              __ATOMIC_SEQ_CST);
}

__attribute__((noinline)) int fire(void) {
  return __atomic_exchange_n(&Slot, 0, __ATOMIC_SEQ_CST)();
}

int main(void) {
  __atomic_store_n(&Parked, decoy, __ATOMIC_RELEASE);
  offer(wanted);
  return fire();
}
