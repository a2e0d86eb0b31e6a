// Callees are hidden in a converted lambda, a by-reference capture and a bound virtual member.
#include <functional>

struct Account {
  virtual int deposit(int, int) = 0;
};
struct Savings : Account {
  int deposit(int, int) override;
};
struct Decoy_rta_Loan : Account {
  int deposit(int, int) override;
};

[[gnu::noinline]] int Savings::deposit(int a, int b) { return a * b; }
int Decoy_rta_Loan::deposit(int a, int b) { return a - b; }
[[gnu::noinline]] int assigned_later(int x) { return x + 5; }

[[gnu::noinline]] int call_pointer(int (*f)(int)) { return f(1) + 1; }
[[gnu::noinline]] int call_erased(const std::function<int(int)> &f) {
  return f(2) + 1;
}

int main() {
  Savings savings;
  Account *account = &savings;
  int (*target)(int) = nullptr;
  std::function<int(int)> by_reference = [&target](int x) { return target(x); };
  target = assigned_later;
  int sum = call_pointer([](int x) { return x + 100; });
  sum += call_erased(by_reference);
  sum += call_erased(
      std::bind(&Account::deposit, account, std::placeholders::_1, 10));
  return sum != 131;
}
