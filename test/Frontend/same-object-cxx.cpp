// Apart from its facts, an object is the same with and without the plugin.
// DEFINE: %{flags} =
// DEFINE: %{compare} = \
// DEFINE:   %clangxx -std=c++20 %{flags} -c %s -o %t.plain.o && \
// DEFINE:   %clangxx -std=c++20 %{flags} -fplugin=%pta_plugin -c %s -o %t.o && \
// DEFINE:   llvm-readelf -S %t.o | FileCheck %s && \
// DEFINE:   llvm-objcopy -R .debug_pta %t.plain.o && \
// DEFINE:   llvm-objcopy -R .debug_pta %t.o && \
// DEFINE:   llvm-objdump -drst %t.plain.o | tail -n +3 > %t.plain.txt && \
// DEFINE:   llvm-objdump -drst %t.o | tail -n +3 | diff %t.plain.txt -
// RUN: %{compare}
// REDEFINE: %{flags} = -O2
// RUN: %{compare}
// REDEFINE: %{flags} = -O2 -g
// RUN: %{compare}
// REDEFINE: %{flags} = -O1 -fvisibility=hidden -fprofile-generate
// RUN: %{compare}
// REDEFINE: %{flags} = -O1 -fsanitize=address,undefined
// RUN: %{compare}
// REDEFINE: %{flags} = -O2 -fopenmp=libomp
// RUN: %{compare}

// CHECK: .debug_pta

struct Shape {
  virtual ~Shape();
  virtual int area() const;
};

// The vtable of this class is a copy that only the optimiser gets.
struct Elsewhere {
  virtual int get();
};
void use(Elsewhere &);

namespace {
struct Square : virtual Shape {
  int area() const override { return Side * Side; }
  int Side = 2;
};
} // namespace

Shape *make() {
  Elsewhere Local;
  use(Local);
  return new Square;
}

int total(Shape **All, int Count, int (Shape::*Measure)() const) {
  int Sum = 0;
#pragma omp parallel for
  for (int I = 0; I < Count; ++I) {
    Sum += All[I]->area() + (All[I]->*Measure)();
    delete All[I];
  }
  return Sum;
}
