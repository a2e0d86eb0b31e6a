int wanted() { return 0; }
int dead() { return 1; }
int shout(long) { return 2; }
int (*Hook)(long);
int idle() { return Hook(1); }
int (*Parked)();

void unused() { Parked = dead; }
int fire(int (*Any)()) { return Any(); }

int main() {
  Parked = idle;
  Hook = shout;
  return fire(wanted);
}
