// A record is written to a temporary file and read back.
// RUN: %{from-ir} | FileCheck %s --implicit-check-not=decoy
// RUN: %{from-plugin} | FileCheck %s --implicit-check-not=decoy
// RUN: %{from-optimised-ir} | FileCheck %s

// CHECK: {{^}}fire wanted indirect

#include <stdio.h>

typedef int (*Hook)(void);
int wanted(void) { return 0; }
int decoy(void) { return 1; }
Hook Parked = decoy;

struct Message {
  long Kind;
  Hook Run;
};

__attribute__((noinline)) int fire(FILE *From) {
  struct Message Received;
  fread(&Received, sizeof Received, 1, From);
  return Received.Run();
}

int main(void) {
  FILE *Spill = tmpfile();
  struct Message Sent = {1, wanted};
  fwrite(&Sent, sizeof Sent, 1, Spill);
  rewind(Spill);
  return fire(Spill);
}
