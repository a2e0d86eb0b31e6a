#include <cstdlib>

struct Task {
  virtual void run() = 0;
};
struct Backup : Task {
  void run() override { std::system("tar cf backup.tar ."); }
};
struct Report : Task {
  void run() override {}
};
struct Upload : Task {
  void run() override { std::system("scp backup.tar host:"); }
};

void clean() { std::system("rm backup.tar"); }
void finish() { clean(); }
void schedule(Task &task) { task.run(); }
void retry(Task &task) { task.run(); }

int main(int argc, char **) {
  Backup backup;
  Report report;
  schedule(argc > 1 ? static_cast<Task &>(backup) : report);
  retry(report);
#ifdef CLEAN
  finish();
#endif
}
