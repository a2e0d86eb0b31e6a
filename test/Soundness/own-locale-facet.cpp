// A standard facet that is looked up may be the program's own.
// RUN: %{from-ir} | FileCheck %s
// RUN: %{from-plugin} | FileCheck %s

// CHECK: {{^}}_ZNKSt5ctypeIcE7toupperEc _ZNK8Shouting10do_toupperEc virtual

#include <locale>

struct Shouting : std::ctype<char> {
  char do_toupper(char) const override { return '!'; }
};

int main() {
  std::locale Loud(std::locale(), new Shouting);
  return std::toupper('a', Loud) != '!';
}
