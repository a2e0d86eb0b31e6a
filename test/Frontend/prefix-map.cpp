// With -ffile-prefix-map, an object does not depend on where it was built.
// RUN: rm -rf %t && mkdir -p %t/one %t/another
// RUN: cp %s %t/one/unit.cpp && cp %s %t/another/unit.cpp
// RUN: %clangxx -fplugin=%pta_plugin -ffile-prefix-map=%t/one=/src \
// RUN:   -c %t/one/unit.cpp -o %t/one.o
// RUN: %clangxx -fplugin=%pta_plugin -ffile-prefix-map=%t/another=/src \
// RUN:   -c %t/another/unit.cpp -o %t/another.o
// RUN: cmp %t/one.o %t/another.o
// RUN: %pta graph --format=tsv %t/one.o | FileCheck %s

namespace {
struct Local {
  virtual int get() { return 0; }
};
} // namespace

int main() {
  Local *Object = new Local;
  // CHECK: main {{.*}}Local3getEv virtual {{.*}} /src/unit.cpp:[[@LINE+1]]
  return Object->get();
}
