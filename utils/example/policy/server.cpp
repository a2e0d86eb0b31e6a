// The program that docs/policies.md checks.
#include <cstdio>
#include <cstdlib>
#include <dlfcn.h>

namespace audit {
void run(const char *Command) {
  std::puts(Command);
  std::system(Command);
}
} // namespace audit

namespace http {
struct Handler {
  virtual void handle(const char *Path) = 0;
};
struct AdminHandler : Handler {
  void handle(const char *Path) override { audit::run(Path); }
};
struct ArchiveHandler : Handler {
  void handle(const char *Path) override { unpack(Path); }
  void unpack(const char *Path) { popen(Path, "r"); }
};
} // namespace http

void runHook(const char *Name) {
  reinterpret_cast<void (*)()>(dlsym(RTLD_DEFAULT, Name))();
}

int main(int Count, char **Words) {
  http::AdminHandler Admin;
  http::ArchiveHandler Archive;
  http::Handler *Routes[] = {&Admin, &Archive};
  Routes[Count % 2]->handle(Words[0]);
  runHook(Words[0]);
}
