// The chain of a function pointer shows each argument, field and return, and
// only those of the flow that reaches the call.
// RUN: %clang -fplugin=%pta_plugin -c %s -o %t.o
// RUN: %pta why fire wanted %t.o | FileCheck %s -DTIER=andersen
// RUN: %pta why fire wanted --tier=2-call %t.o | FileCheck %s -DTIER=2-call
// RUN: %pta why fire wanted --tier=xta %t.o | FileCheck %s -DTIER=xta
// RUN: %pta why fire wanted --tier=steensgaard %t.o | FileCheck %s -DTIER=steensgaard
// RUN: %pta why fire wanted --budget=1 %t.o | FileCheck %s -DTIER='xta, coarsened'
// RUN: %pta why fire wanted --tier=rta %t.o | FileCheck %s --check-prefix=RTA
// RUN: %pta why fire wanted --format=json %t.o | FileCheck %s --check-prefix=JSON

// CHECK:      fire -> wanted [indirect, [[TIER]]]
// CHECK-NEXT: in main
// CHECK-NEXT:   address of wanted taken at {{.*}}.c:[[#@LINE+44]]:3
// CHECK-NEXT:   passed to install at {{.*}}.c:[[#@LINE+43]]:3
// CHECK-NEXT: in install
// CHECK-NEXT:   stored in the field at offset 8 at {{.*}}.c:[[#@LINE+32]]:
// CHECK-NEXT: in handlerOf
// CHECK-NEXT:   read from the field at offset 8 at {{.*}}.c:[[#@LINE+32]]:
// CHECK-NEXT: in fire
// CHECK-NEXT:   returned by handlerOf at {{.*}}.c:[[#@LINE+31]]:
// CHECK-NEXT:   calls wanted at {{.*}}.c:[[#@LINE+30]]:38
// CHECK-NOT:  {{.}}

// RTA:      address of wanted taken
// RTA-NEXT: its type fits the call
// RTA-NEXT: in fire
// RTA-NEXT: calls wanted

// JSON: "format": "pta-why"
// JSON: "truncated": false
// JSON: "step": "take-address"
// JSON: "step": "pass"
// JSON: "step": "store"
// JSON: "fieldOffset": 8
// JSON: "step": "load"
// JSON: "step": "return"
// JSON: "step": "call"

typedef int (*Hook)(void);
struct Button {
  long Id;
  Hook Pressed;
};
Hook Spare;
int wanted(void) { return 0; }

void install(struct Button *On, Hook Handler) {
  On->Pressed = Handler; // On a line of its own.
}
Hook handlerOf(struct Button *On) { return On->Pressed; }
int fire(struct Button *On) { return handlerOf(On)(); }

int main(void) {
  struct Button Save;
  Spare = wanted;

  install(&Save, wanted);
  return fire(&Save);
}
