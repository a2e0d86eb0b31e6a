// A buffer that is given to std::cout is called by the library.
// RUN: %clangxx -S -emit-llvm %s -o %t.ll
// RUN: %pta graph %t.ll | FileCheck %s

#include <iostream>

struct Sink : std::streambuf {
  int overflow(int C) override { return C; }
};

// CHECK-LABEL: {{^}}std::basic_ios<{{.*}}>::rdbuf(
// CHECK:           -> Sink::overflow(int)
int main() {
  Sink Buffer;
  std::streambuf *Old = std::cout.rdbuf(&Buffer);
  std::cout << 1;
  std::cout.rdbuf(Old);
}
