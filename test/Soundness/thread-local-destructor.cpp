// The runtime calls a thread-local object's destructor with that object.
// RUN: %{from-ir} | FileCheck %s --implicit-check-not=decoy
// RUN: %{from-plugin} | FileCheck %s --implicit-check-not=decoy
// RUN: %{from-optimised-ir} | FileCheck %s

// CHECK: {{^}}_ZN5GuardD2Ev wanted indirect

extern "C" void _Exit(int);
extern "C" void wanted() { _Exit(0); }
extern "C" void decoy() {}

struct Guard {
  void (*Call)();
  void (*Spare)();
  ~Guard();
};
Guard::~Guard() { Call(); }
thread_local Guard AtExit;

int main() {
  AtExit.Call = wanted;
  AtExit.Spare = decoy;
  return 1;
}
