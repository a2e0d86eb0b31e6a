// One factory wraps two different engines, and only one of its products is used.
struct Engine {
  virtual int power() = 0;
};
struct Electric : Engine {
  int power() override;
};
struct Decoy_ctx_Steam : Engine {
  int power() override;
};

[[gnu::noinline]] int Electric::power() { return 90; }
int Decoy_ctx_Steam::power() { return 15; }

struct Car {
  Engine *engine;
};
Car *volatile parked;

[[gnu::noinline]] Car *build(Engine *e) {
  Car *c = new Car;
  c->engine = e;
  return c;
}

[[gnu::noinline]] int drive(Car *c) { return c->engine->power() + 1; }

int main() {
  parked = build(new Decoy_ctx_Steam);
  return drive(build(new Electric)) != 91;
}
