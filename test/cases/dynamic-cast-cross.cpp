// A cross cast made by the runtime yields a sibling base, which is then called and read.
struct Drawable {
  virtual ~Drawable() = default;
  long layer = 0;
};
struct Clickable {
  virtual int click() = 0;
  int (*after)(int) = nullptr;
};
struct Button : Drawable, Clickable {
  int click() override;
};
struct Decoy_vta_Link : Drawable, Clickable {
  int click() override;
};

[[gnu::noinline]] int Button::click() { return 3; }
int Decoy_vta_Link::click() { return 4; }
[[gnu::noinline]] int beep(int x) { return x * 2; }

Drawable *volatile parked;

[[gnu::noinline]] int press(Drawable *d) {
  auto *c = dynamic_cast<Clickable *>(d);
  return c ? c->after(c->click()) + 1 : 0;
}

int main() {
  parked = new Decoy_vta_Link;
  Button b;
  b.after = beep;
  Drawable plain;
  return press(&b) + press(&plain) != 7;
}
