#include <functional>
#include <map>
#include <string>
#include <vector>

using Index = std::map<std::string, std::vector<std::map<std::string, int>>>;

namespace a_namespace_whose_name_goes_on_and_on_and_on_for_a_very_long_time {
template <typename T> struct Holder {
  virtual void fill(T &Items) { Items["key"].emplace_back(); }
  bool operator<(int) const { return true; }
  template <typename U> void operator<<(U) {}
  explicit operator unsigned long() const { return 0; }
};
} // namespace a_namespace_whose_name_goes_on_and_on_and_on_for_a_very_long_time

template <typename T> void (*pick(T))(int) { return nullptr; }

int main() {
  Index Items;
  a_namespace_whose_name_goes_on_and_on_and_on_for_a_very_long_time::Holder<
      Index>
      Box;
  std::function<void()> Fill = [&] { Box.fill(Items); };
  Fill();
  Box << 1;
  pick(1);
  return Box < static_cast<int>(static_cast<unsigned long>(Box));
}
