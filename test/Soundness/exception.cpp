// A thrown object arrives at a handler for its second base, with its class and
// its fields.
// RUN: %{from-ir} | FileCheck %s --implicit-check-not=decoy
// RUN: %{from-plugin} | FileCheck %s --implicit-check-not=decoy
// RUN: %{from-optimised-ir} | FileCheck %s

// CHECK: {{^}}handle _ZThn8_N7Failure4codeEv {{virtual|indirect}}
// CHECK: {{^}}handle wanted indirect

extern "C" int wanted() { return 0; }

struct Logged {
  virtual int decoy() { return 1; }
};
struct Error {
  virtual int code() { return 2; }
  int (*Retry)() = wanted;
};
struct Failure : Logged, Error {
  int code() override { return 0; }
};

__attribute__((noinline)) void fail() { throw Failure(); }

extern "C" __attribute__((noinline)) int handle() {
  try {
    fail();
  } catch (Error &Caught) {
    return Caught.code() + Caught.Retry();
  }
  return 1;
}

int main() { return handle(); }
