// A pointer goes through functions that take and return one byte at a time.
// RUN: %{from-ir} | FileCheck %s --implicit-check-not=decoy
// RUN: %{from-plugin} | FileCheck %s --implicit-check-not=decoy
// RUN: %{from-optimised-ir} | FileCheck %s

// CHECK: {{^}}fire wanted indirect

#include <stddef.h>

typedef int (*Hook)(void);
int wanted(void) { return 0; }
int decoy(void) { return 1; }
Hook Parked = decoy;

unsigned char Queue[32];
unsigned Head, Tail;
__attribute__((noinline)) void put(unsigned char Byte) {
  Queue[Head++ % 32] = Byte;
}
__attribute__((noinline)) unsigned char get(void) { return Queue[Tail++ % 32]; }

__attribute__((noinline)) void send(const unsigned char *From, size_t Size) {
  while (Size--)
    put(*From++ & 0xff);
}
__attribute__((noinline)) void receive(unsigned char *To, size_t Size) {
  while (Size--)
    *To++ = get();
}
__attribute__((noinline)) int fire(void) {
  Hook Received;
  receive((unsigned char *)&Received, sizeof Received);
  return Received();
}

int main(void) {
  Hook Sent = wanted;
  send((unsigned char *)&Sent, sizeof Sent);
  return fire();
}
