// vta removes what is in another field, and andersen what is in the same field
// of another object. Both keep a value that is overwritten before the call.
// RUN: %{build} && %{targets} rta vta andersen | %{check}

// CHECK:      rta fire: otherField otherObject overwritten wanted
// CHECK-NEXT: vta fire: otherObject overwritten wanted
// CHECK-NEXT: andersen fire: overwritten wanted

int wanted() { return 0; }
int overwritten() { return 0; }
int otherObject() { return 0; }
int otherField() { return 0; }
struct Table {
  Table() {} // vta shares no field of a record that C could declare.
  int (*Start)(), (*Stop)();
};

int fire(Table &Any) { return Any.Start(); }
int main() {
  Table Used, Spare;
  Spare.Start = otherObject;
  Used.Stop = otherField;
  Used.Start = overwritten;
  Used.Start = wanted;
  return fire(Used);
}
