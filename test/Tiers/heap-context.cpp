// With K = 2, what one site allocates is told apart by its owner: by the
// owner's class for 2-type, and by the owner's site for 2-object.
// RUN: %{build} && %{targets} 1-type 1-object 2-type 2-object | grep ' fire:' \
// RUN:   | %{check}

// CHECK:      1-type fire: otherClass otherSite wanted
// CHECK-NEXT: 1-object fire: otherClass otherSite wanted
// CHECK-NEXT: 2-type fire: otherSite wanted
// CHECK-NEXT: 2-object fire: wanted

using Action = int (*)();
int wanted() { return 0; }
int otherSite() { return 0; }
int otherClass() { return 0; }

struct Node {
  Action Held;
};
struct List {
  virtual Node *add(Action Any) {
    Node *Fresh = new Node;
    Fresh->Held = Any;
    return Fresh;
  }
};
struct Left : List {};
struct Right : List {};

int fire(Node *First) { return First->Held(); }
int main() {
  List *Used = new Left, *Twin = new Left, *Other = new Right;
  Other->add(otherClass);
  Twin->add(otherSite);
  return fire(Used->add(wanted));
}
