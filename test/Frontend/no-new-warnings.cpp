// The plugin lays out records that the program does not, without warnings.
// RUN: %clangxx -Wpadded -Werror -fplugin=%pta_plugin -c %s -o %t.o
// RUN: llvm-readelf -S %t.o | FileCheck %s

// CHECK: .debug_pta

template <typename T> struct Pair {
  T First;
  void *Second;
};
template struct Pair<void *>;
template struct Pair<char>;

void *second(Pair<void *> &Both) { return Both.Second; }
