// A second class named Impl, which is called.
struct Service {
  virtual int serve() = 0;
};

[[gnu::noinline]] int other_leaf() { return 2; }

namespace {
struct Impl : Service {
  [[gnu::noinline]] int serve() override { return other_leaf() + 20; }
};
} // namespace

Service *make_other() { return new Impl; }
