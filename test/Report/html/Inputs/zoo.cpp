#include <cstdlib>

namespace zoo {
struct Animal {
  virtual int speak() = 0;
  virtual int sleep() { return 0; }
};
struct Pet : virtual Animal {};
struct Guard : virtual Animal {};
int bark() { return 1; }
int purr() { return 2; }
struct Dog final : Pet, Guard {
  int speak() override { return bark(); }
};
namespace {
template <typename T> struct Cat : Pet {
  int speak() override { return purr(); }
};
} // namespace
} // namespace zoo

int (*findTrick())();
int greet(zoo::Animal &Some) { return Some.speak(); }
int walk() { return zoo::bark(); }
int longWalk() { return walk(); }
int outing() { return longWalk(); }
int doze() { return zoo::purr(); }
int nap() { return doze(); }
int compare(const void *, const void *) { return 0; }

template <int N> void step() {}
template <int... N> void steps() { (step<N>(), ...); }

int main() {
  zoo::Dog Rex;
  zoo::Cat<int> Tom;
  int Numbers[2] = {greet(Rex), greet(Tom)};
  qsort(Numbers, 2, sizeof(int), compare);
  steps<1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14>();
  return outing() + nap() + findTrick()();
}
