// A third class named Impl, which is made but never called.
struct Service {
  virtual int serve() = 0;
};

[[gnu::noinline]] int decoy_vta_leaf() { return 3; }

namespace {
struct Impl : Service {
  [[gnu::noinline]] int serve() override { return decoy_vta_leaf() + 30; }
};
} // namespace

Service *make_unused() { return new Impl; }
