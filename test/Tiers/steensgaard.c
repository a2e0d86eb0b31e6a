// steensgaard removes a function whose address never meets the pointer. It
// keeps one that only flows to the same place, which andersen removes.
// RUN: %{build} && %{targets} rta steensgaard andersen | %{check}

// CHECK:      rta main: apart joined wanted
// CHECK-NEXT: steensgaard main: joined wanted
// CHECK-NEXT: andersen main: wanted

int wanted(void) { return 0; }
int joined(void) { return 0; }
int apart(void) { return 0; }
int (*called)(void), (*either)(void), (*parked)(void);

int main(int argc, char **argv) {
  parked = apart;
  called = wanted;
  either = called;
  if (argc > 1)
    either = joined;
  return called();
}
