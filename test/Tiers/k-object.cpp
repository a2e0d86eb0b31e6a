// 1-type tells receivers apart by class, and 1-object by allocation site, at
// any depth of calls. Neither tells apart two calls on one object.
// RUN: %{build} && %{targets} andersen 1-call 1-type 1-object | grep ' fire:' \
// RUN:   | %{check}

// CHECK:      andersen fire: otherClass otherSite sameObject wanted
// CHECK-NEXT: 1-call fire: otherClass otherSite sameObject wanted
// CHECK-NEXT: 1-type fire: otherSite sameObject wanted
// CHECK-NEXT: 1-object fire: sameObject wanted

using Action = int (*)();
int wanted() { return 0; }
int sameObject() { return 0; }
int otherSite() { return 0; }
int otherClass() { return 0; }

struct Relay {
  virtual Action pass(Action Any) { return echo(Any); }
  virtual Action echo(Action Any) { return Any; }
};
struct Left : Relay {};
struct Right : Relay {};

int fire(Action Any) { return Any(); }
int main() {
  Relay *Used = new Left, *Twin = new Left, *Other = new Right;
  Other->pass(otherClass);
  Twin->pass(otherSite);
  Used->pass(sameObject);
  return fire(Used->pass(wanted));
}
