// Code in the style of C calls a method of a second base through its own record.
// RUN: %{from-ir} | FileCheck %s
// RUN: %{from-plugin} | FileCheck %s

// CHECK: {{^}}fire _ZThn8_N4Both6secondEv

struct First {
  virtual int first() = 0;
};
struct Second {
  virtual int second() = 0;
};
struct Both : First, Second {
  int first() override { return 1; }
  int second() override { return 0; }
};

struct Methods {
  int (*Second)(void *);
};
struct Handle {
  Methods *Table;
};

extern "C" __attribute__((noinline)) int fire(Handle *Held) {
  return Held->Table->Second(Held);
}

int main() {
  return fire(reinterpret_cast<Handle *>(static_cast<Second *>(new Both)));
}
