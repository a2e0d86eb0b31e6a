// A class-level operator new recycles cells through a free list that overlays the vtable pointer.
#include <cstddef>

union Cell {
  Cell *next;
  alignas(16) char bytes[32];
};
Cell cells[4], *free_list;
int fresh;

struct Pooled {
  virtual int value() = 0;
  virtual ~Pooled() = default;
  [[gnu::noinline]] static void *operator new(std::size_t) {
    Cell *c = free_list;
    if (!c)
      return &cells[fresh++];
    free_list = c->next;
    return c;
  }
  [[gnu::noinline]] static void operator delete(void *p) {
    static_cast<Cell *>(p)->next = free_list;
    free_list = static_cast<Cell *>(p);
  }
};
struct One : Pooled {
  [[gnu::noinline]] int value() override { return 1; }
};
struct Ten : Pooled {
  [[gnu::noinline]] int value() override { return 10; }
};
struct Decoy_rta_Hundred : Pooled {
  int value() override;
};
int Decoy_rta_Hundred::value() { return 100; }

[[gnu::noinline]] int consume(Pooled *p) {
  int v = p->value();
  delete p;
  return v;
}

int main() {
  int sum = consume(new One);
  sum += consume(new Ten);
  return sum != 11 || fresh != 1;
}
