// The chain of a virtual call starts where the receiver is allocated, goes
// through a container, and ends in the thunk of the method that was named.
// RUN: %clangxx -fplugin=%pta_plugin -c %s -o %t.o
// RUN: %pta why drawAll Circle::draw %t.o | FileCheck %s
// RUN: %pta why drawAll Circle::draw --verbose %t.o | FileCheck %s --check-prefix=VERBOSE

// CHECK:      drawAll({{.*}}) -> {{.*}}Circle::draw() [virtual, andersen]
// CHECK:      allocated by operator new(unsigned long) at {{.*}}receiver.cpp:[[#@LINE+31]]:
// CHECK:      constructed with vtable for Circle at {{.*}}receiver.cpp:[[#@LINE+30]]:
// CHECK:      steps inside std::
// CHECK:      in drawAll
// CHECK:      calls {{.*}}Circle::draw() at {{.*}}receiver.cpp:[[#@LINE+22]]:

// VERBOSE-NOT: inside std::
// VERBOSE:     in {{.*}}std::
// VERBOSE:     stored in memory
// VERBOSE-NOT: inside std::

#include <vector>

struct Named {
  virtual void name() {}
};
struct Drawn {
  virtual void draw() = 0;
};
struct Circle : Named, Drawn {
  void draw() override {}
};

void drawAll(std::vector<Drawn *> &Shapes) {
  for (Drawn *Each : Shapes)

    Each->draw();
}

int main() {
  std::vector<Drawn *> Shapes;
  Shapes.push_back(new Circle);
  drawAll(Shapes);
}
