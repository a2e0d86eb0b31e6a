// Two files define different classes with the same name in anonymous namespaces.
struct Service {
  virtual int serve() = 0;
};
Service *make_other();
Service *make_unused();

[[gnu::noinline]] int local_leaf() { return 1; }

namespace {
struct Impl : Service {
  [[gnu::noinline]] int serve() override { return local_leaf() + 10; }
};
} // namespace

Service *volatile parked;

[[gnu::noinline]] int use(Service *s) { return s->serve() + 1; }

int main() {
  parked = make_unused();
  Impl mine;
  return use(&mine) + use(make_other()) != 35;
}
