// Input for the linker: templates, exceptions, thread-local storage and static
// constructors.
#include <iostream>
#include <map>
#include <stdexcept>
#include <string>

thread_local int calls;
static std::map<std::string, int> ages = {{"ada", 36}, {"alan", 41}};
extern "C" int twice(int);

int main() {
  try {
    std::cout << twice(ages.at("ada")) << ages.at("grace");
  } catch (const std::out_of_range &) {
    std::cout << " caught\n";
    calls++;
  }
  return calls != 1;
}
