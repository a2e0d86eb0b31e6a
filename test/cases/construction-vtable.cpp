// Virtual calls made during construction and destruction reach overrides of classes never made on their own.
int trace;

struct Root {
  Root();
  virtual ~Root();
  virtual int stage();
};
struct Middle : virtual Root {
  Middle();
  ~Middle() override;
  int stage() override;
  long padding = 0;
};
struct Leaf : Middle {
  int stage() override;
  long more[3] = {};
};
struct Decoy_rta_Leaf : Middle {
  int stage() override;
};

[[gnu::noinline]] void record(Root *r) { trace = trace * 10 + r->stage(); }

Root::Root() { record(this); }
Root::~Root() { record(this); }
Middle::Middle() { record(this); }
Middle::~Middle() { record(this); }
[[gnu::noinline]] int Root::stage() { return 1; }
[[gnu::noinline]] int Middle::stage() { return 2; }
[[gnu::noinline]] int Leaf::stage() { return 3; }
int Decoy_rta_Leaf::stage() { return 4; }

int main() {
  {
    Leaf leaf;
    record(&leaf);
  }
  return trace != 12321;
}
