// Any K ends on recursion that branches and allocates, and loses no target.
// RUN: %{build}
// RUN: %{targets} 1000000-call 1000000-object 1000000-type selective \
// RUN:   | grep ' fire:' | %{check}

// CHECK:      1000000-call fire: even odd
// CHECK-NEXT: 1000000-object fire: even odd
// CHECK-NEXT: 1000000-type fire: even odd
// CHECK-NEXT: selective fire: even odd

using Action = int (*)();
int even() { return 0; }
int odd() { return 0; }
int idle() { return 0; }
Action Parked = idle;

struct Tree {
  virtual Action grow(int Depth, Action Mine, Action Next) {
    if (!Depth)
      return Mine;
    (new Tree)->grow(Depth - 1, Next, Mine);
    return (new Tree)->grow(Depth - 1, Next, Mine);
  }
};

int fire(Action Any) { return Any(); }
int main() {
  Tree *Root = new Tree;
  return fire(Root->grow(4, even, odd)) + fire(Root->grow(5, even, odd));
}
