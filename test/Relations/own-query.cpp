// Rules read a program's relations by name, without declaring them.
// RUN: %clangxx -fplugin=%pta_plugin -c %s -o %t.o
// RUN: echo 'invoke(f,i), edge(i,g), name(g,"Print::run"), name(f,n)? project f i g;' > %t.datalog
// RUN: echo 'subtype("Job",t)?' >> %t.datalog
// RUN: %pta datalog %t.datalog %t.o 2>&1 | FileCheck %s --implicit-check-not=idle
// RUN: %pta datalog --tier=rta %t.datalog %t.o 2>&1 | FileCheck %s --check-prefix=RTA

// CHECK: "fire"
// CHECK: "Print"
// CHECK: "Save"
// CHECK: pta: no gaps

// RTA-DAG: "fire"
// RTA-DAG: "idle"

struct Job {
  virtual void run() = 0;
};
struct Print : Job {
  void run() override {}
};
struct Save : Job {
  void run() override {}
};

void fire(Job &Next) { Next.run(); }
void idle(Job &Next) { Next.run(); }

int main() {
  Print First;
  Save Second;
  fire(First);
  idle(Second);
}
