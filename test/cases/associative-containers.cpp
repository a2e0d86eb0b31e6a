// Callbacks sit in tree and hash nodes that the standard library links, with a function pointer as comparator.
#include <map>
#include <string>
#include <unordered_map>

using Fn = int (*)(int);
struct Codec {
  virtual int id() = 0;
};
struct Plain : Codec {
  [[gnu::noinline]] int id() override { return 1000; }
};
struct Decoy_rta_Packed : Codec {
  int id() override;
};
int Decoy_rta_Packed::id() { return -1; }

[[gnu::noinline]] int low(int x) { return x + 1; }
[[gnu::noinline]] int high(int x) { return x + 20; }
[[gnu::noinline]] int decoy_vta_parked(int x) { return x + 300; }
[[gnu::noinline]] bool descending(int a, int b) { return a > b; }

using Tree = std::map<int, Fn, bool (*)(int, int)>;
Fn volatile parked;

[[gnu::noinline]] int walk(const Tree &t) {
  int sum = 0;
  for (auto &[key, f] : t)
    sum += f(key);
  return sum;
}

[[gnu::noinline]] int find(std::unordered_map<std::string, Codec *> &m) {
  return m.at("plain")->id() + 1;
}

int main() {
  parked = decoy_vta_parked;
  Tree tree(descending);
  tree[1] = low;
  tree.emplace(2, high);
  Plain plain;
  std::unordered_map<std::string, Codec *> codecs;
  codecs["plain"] = &plain;
  codecs.rehash(100);
  return walk(tree) + find(codecs) != 1025;
}
