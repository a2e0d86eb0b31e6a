// A call in a default argument takes the position of another call, not its type.
// RUN: %clangxx -fplugin=%pta_plugin -S -emit-llvm %s -o - \
// RUN:   | opt -load-pass-plugin=%pta_plugin -disable-output \
// RUN:     -passes='print<pta-callgraph><rta>' 2>&1 | FileCheck %s

struct Key;
struct Value;
extern "C" int byKey(Key *) { return 0; }
extern "C" int byValue(Value *) { return 0; }
int (*Lookup)(Key *) = byKey;
int (*Unused)(Value *) = byValue;

struct Table {
  virtual int get(Value *, int = Lookup(nullptr)) { return 0; }
};

// CHECK-LABEL: function @main
// CHECK-NEXT: -> {@byKey
// CHECK-NEXT: -> {@_ZN5Table3getEP5Valuei}
int main() {
  Table *Object = new Table;
  return Object->get(nullptr);
}
