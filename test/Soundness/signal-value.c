// A handler gets the pointer that was queued with its signal.
// RUN: %{from-ir} | FileCheck %s --implicit-check-not=decoy
// RUN: %{from-plugin} | FileCheck %s --implicit-check-not=decoy
// RUN: %{from-optimised-ir} | FileCheck %s

// CHECK: {{^}}fire wanted indirect

#include <signal.h>
#include <unistd.h>

typedef int (*Hook)(void);
int wanted(void) { return 0; }
int decoy(void) { return 1; }
Hook Parked = decoy;

volatile int Status = 1;
void fire(int Number, siginfo_t *Info, void *Context) {
  Status = (*(Hook *)Info->si_value.sival_ptr)();
}

int main(void) {
  static Hook Queued = wanted;
  struct sigaction Action = {.sa_sigaction = fire, .sa_flags = SA_SIGINFO};
  sigaction(SIGUSR1, &Action, 0);
  sigqueue(getpid(), SIGUSR1, (union sigval){.sival_ptr = &Queued});
  return Status;
}
