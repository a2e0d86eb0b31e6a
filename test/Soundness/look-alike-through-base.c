// A record comes back from its base as a sibling, whose callback has another type.
// RUN: %{from-ir} | FileCheck %s --implicit-check-not=decoy
// RUN: %{from-plugin} | FileCheck %s --implicit-check-not=decoy
// RUN: %{from-optimised-ir} | FileCheck %s

// CHECK: {{^}}fire onSignal indirect
// CHECK: {{^}}fire onTimer indirect

int decoy(void) { return 1; }
int (*Parked)(void) = decoy;

struct Base {
  int Kind;
};
struct Any {
  struct Base Header;
  int (*Run)(struct Any *);
};
struct Timer {
  struct Base Header;
  int (*Run)(struct Timer *);
};
struct Signal {
  struct Base Header;
  struct {
    int (*Run)(struct Signal *);
  } Hooks;
};
int onTimer(struct Timer *Self) { return !Self; }
int onSignal(struct Signal *Self) { return !Self; }
struct Timer Tick = {{1}, onTimer};
struct Signal Interrupt = {{2}, {onSignal}};

__attribute__((noinline)) int fire(struct Base *Event) {
  struct Any *Whole = (struct Any *)Event;
  return Whole->Run(Whole);
}

int main(void) { return fire(&Tick.Header) + fire((struct Base *)&Interrupt); }
