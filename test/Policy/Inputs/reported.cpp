#include <cstdlib>
#include <dlfcn.h>
struct Table {
  void operator[](int) { system("ls"); }
};
void load(const char *name) { ((void (*)())dlsym(RTLD_DEFAULT, name))(); }
void idle() {}
int main(int, char **words) {
  Table()[1];
  load(words[1]);
  idle();
}
