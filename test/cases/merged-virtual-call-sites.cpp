// Virtual calls on unrelated types in two branches can be folded into one call instruction when optimised.
struct Cat {
  virtual int sleep() = 0;
  virtual int speak() = 0;
};
struct Clock {
  virtual int ring() = 0;
};
struct Tabby : Cat {
  int sleep() override;
  int speak() override;
};
struct Alarm : Clock {
  int ring() override;
};
struct Decoy_rta_Cuckoo : Clock {
  int ring() override;
};

int Tabby::sleep() { return 0; }
[[gnu::noinline]] int Tabby::speak() { return 1; }
[[gnu::noinline]] int Alarm::ring() { return 20; }
int Decoy_rta_Cuckoo::ring() { return 300; }

[[gnu::noinline]] int noise(bool animal, Cat *cat, Clock *clock) {
  int level;
  if (animal)
    level = cat->speak();
  else
    level = clock->ring();
  return level + 1;
}

int main(int argc, char **) {
  Tabby t;
  Alarm a;
  return noise(argc > 0, &t, &a) + noise(argc < 0, &t, &a) != 23;
}
