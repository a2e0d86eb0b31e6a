// One pointer goes through a stream as text, and one as bytes.
// RUN: %{from-ir} | FileCheck %s --implicit-check-not=decoy
// RUN: %{from-plugin} | FileCheck %s --implicit-check-not=decoy
// RUN: %{from-optimised-ir} | FileCheck %s

// CHECK: {{^}}fire _Z6wantedv indirect
// CHECK: {{^}}fireBytes _Z5otherv indirect

#include <sstream>

typedef int (*Hook)(void);
int wanted(void) { return 0; }
int decoy(void) { return 1; }
Hook Parked = decoy;

extern "C" __attribute__((noinline)) int fire(std::istream &From) {
  void *Address = nullptr;
  From >> Address;
  return (*static_cast<Hook *>(Address))();
}
extern "C" __attribute__((noinline)) int fireBytes(std::istream &From) {
  Hook Received = nullptr;
  From.read(reinterpret_cast<char *>(&Received), sizeof Received);
  return Received();
}
int other() { return 0; }

int main() {
  Hook Sent = wanted, Copied = other;
  std::stringstream Text, Bytes;
  Text << static_cast<void *>(&Sent);
  Bytes.write(reinterpret_cast<char *>(&Copied), sizeof Copied);
  return fire(Text) + fireBytes(Bytes);
}
