// A field that is written through a member pointer is read by name.
// RUN: %{from-ir} | FileCheck %s --implicit-check-not=decoy
// RUN: %{from-plugin} | FileCheck %s --implicit-check-not=decoy
// RUN: %{from-optimised-ir} | FileCheck %s

// CHECK: {{^}}fire wanted indirect

extern "C" int wanted() { return 0; }
extern "C" int decoy() { return 1; }
using Hook = int (*)();

struct Hooks {
  Hook Open, Close;
};
Hooks Used, Unused = {decoy, decoy};

__attribute__((noinline)) void set(Hooks &In, Hook Hooks::*Which, Hook To) {
  In.*Which = To;
}

extern "C" __attribute__((noinline)) int fire(Hooks &In) { return In.Close(); }

int main() {
  set(Used, &Hooks::Close, wanted);
  return fire(Used);
}
