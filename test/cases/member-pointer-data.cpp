// Pointers to data members choose which callback field is written and which is called.
using Fn = int (*)(int);

struct Events {
  long id;
  Fn opened, closed;
};

[[gnu::noinline]] int on_open(int x) { return x + 1; }
[[gnu::noinline]] int on_close(int x) { return x + 20; }
[[gnu::noinline]] int decoy_andersen_other_object(int x) { return x + 300; }

Events live, idle;
Events *volatile parked;

[[gnu::noinline]] void assign(Events &e, Fn Events::*field, Fn f) {
  e.*field = f;
}
[[gnu::noinline]] int fire(Events &e, Fn Events::*field) {
  return (e.*field)(0) + 1;
}
[[gnu::noinline]] int fire_closed(Events &e) { return e.closed(0) + 1; }

int main() {
  idle.opened = decoy_andersen_other_object;
  parked = &idle;
  live.opened = on_open;
  assign(live, &Events::closed, on_close);
  return fire(live, &Events::opened) + fire_closed(live) != 23;
}
