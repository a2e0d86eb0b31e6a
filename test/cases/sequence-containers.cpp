// Polymorphic pointers are kept in a growing vector, a list and a deque.
#include <deque>
#include <list>
#include <memory>
#include <vector>

struct Job {
  virtual int cost() = 0;
  virtual ~Job() = default;
};
struct InVector : Job {
  [[gnu::noinline]] int cost() override { return 1; }
};
struct InList : Job {
  [[gnu::noinline]] int cost() override { return 100; }
};
struct InDeque : Job {
  [[gnu::noinline]] int cost() override { return 1000; }
};
struct Decoy_vta_Loose : Job {
  int cost() override;
};
int Decoy_vta_Loose::cost() { return -1; }

Job *volatile parked;

template <class Container> [[gnu::noinline]] int total(Container &c) {
  int sum = 0;
  for (auto &job : c)
    sum += job->cost();
  return sum;
}

int main() {
  parked = new Decoy_vta_Loose;
  std::vector<std::unique_ptr<Job>> v;
  for (int i = 0; i < 9; ++i)
    v.push_back(std::make_unique<InVector>());
  InList a;
  InDeque b;
  std::list<Job *> staging{&a}, l;
  l.splice(l.end(), staging);
  std::deque<Job *> d;
  d.push_front(&b);
  return total(v) + total(l) + total(d) != 1109;
}
