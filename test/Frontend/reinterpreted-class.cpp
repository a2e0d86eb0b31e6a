// A class that C could not declare is still punned if the source casts it.
// RUN: %clangxx -fplugin=%pta_plugin -c %s -o %t.o
// RUN: %pta graph --tier=vta --format=tsv %t.o | FileCheck %s

// CHECK: read target indirect

struct Written {
  ~Written() {}
  void (*Call)();
};
struct Read {
  ~Read() {}
  void (*Call)();
};

extern "C" void target() {}
extern "C" void read(Read &Object) { Object.Call(); }

int main() {
  Written Object;
  Object.Call = target;
  read(reinterpret_cast<Read &>(Object));
}
