// --heap=type makes one object of the blocks of one type. It keeps them apart
// from a local variable of that type, which vta does not.
// RUN: %{build}
// RUN: %{targets} --heap=site andersen > %t.out
// RUN: %{targets} --heap=type andersen vta >> %t.out
// RUN: %{check} < %t.out

// CHECK:      andersen fire: wanted
// CHECK-NEXT: andersen fire: otherBlock wanted
// CHECK-NEXT: vta fire: onStack otherBlock wanted

int wanted() { return 0; }
int otherBlock() { return 0; }
int onStack() { return 0; }
struct Box {
  Box() {} // vta shares no field of a record that C could declare.
  int (*Held)();
};

int fire(Box *Any) { return Any->Held(); }
int main() {
  Box Local, *Used = new Box, *Other = new Box;
  Local.Held = onStack;
  Other->Held = otherBlock;
  Used->Held = wanted;
  return fire(Used);
}
