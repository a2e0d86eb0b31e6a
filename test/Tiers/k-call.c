// K-call keeps apart what passes through K calls, and no more. The calls go
// through pointers, so that andersen does not clone the small functions.
// RUN: %{build} && %{targets} andersen 1-call 2-call 3-call | grep ' fire:' \
// RUN:   | %{check}

// CHECK:      andersen fire: one three two wanted
// CHECK-NEXT: 1-call fire: three two wanted
// CHECK-NEXT: 2-call fire: three wanted
// CHECK-NEXT: 3-call fire: wanted

typedef int (*action)(void);
int wanted(void) { return 0; }
int one(void) { return 0; }
int two(void) { return 0; }
int three(void) { return 0; }
action parked;

action inner(action any) { return any; }
action (*to_inner)(action) = inner;
action middle(action any) { return to_inner(any); }
action (*to_middle)(action) = middle;
action outer(action any) { return to_middle(any); }
action (*to_outer)(action) = outer;

int fire(action any) { return any(); }
int main(void) {
  parked = to_inner(one);
  parked = to_middle(two);
  parked = to_outer(three);
  return fire(to_outer(wanted));
}
