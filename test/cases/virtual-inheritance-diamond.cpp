// In a diamond, a call through one side lands in the other, and a callback sits in the shared virtual base.
struct Node {
  virtual int left() { return 0; }
  virtual int right() { return 0; }
  int (*notify)(int) = nullptr;
};
struct Left : virtual Node {
  int left() override;
  long a = 1;
};
struct Right : virtual Node {
  int right() override;
  long b = 2;
};
struct Both : Left, Right {
  long c = 3;
};
struct Decoy_vta_Side : virtual Node {
  int right() override;
};

[[gnu::noinline]] int Left::left() { return int(a); }
[[gnu::noinline]] int Right::right() { return int(b); }
int Decoy_vta_Side::right() { return -1; }
[[gnu::noinline]] int on_notify(int x) { return x * 10; }

Node *volatile parked;

[[gnu::noinline]] void subscribe(Right &r) { r.notify = on_notify; }
[[gnu::noinline]] int from_left(Left &l) { return l.notify(l.right()) + 1; }
[[gnu::noinline]] int from_base(Node &n) { return n.left() + 1; }

int main() {
  parked = new Decoy_vta_Side;
  Both both;
  subscribe(both);
  return from_left(both) + from_base(both) != 23;
}
