// With xta, a class reaches the calls that its objects can be handed to, even
// by way of two globals, and not those of an unrelated function.
// RUN: %clang -fplugin=%pta_plugin -c %s -o %t.o
// RUN: %pta graph --tier=xta --format=tsv %t.o | FileCheck %s \
// RUN:     --implicit-check-not=Decoy5sides

// CHECK: {{^}}_Z4fireP6Holder _ZN6Wanted5sidesEv virtual

struct Shape {
  virtual int sides() = 0;
};
struct Wanted : Shape {
  int sides() override { return 0; }
};
struct Decoy : Shape {
  int sides() override { return 1; }
};
struct Holder {
  long Id;
  Shape *Held;
} To;
struct Source {
  char Name[80];
  Shape *Held;
} From;

void elsewhere() { Decoy Unused; }
void put(Source *In, Shape *Held) { In->Held = Held; }
void move() { To.Held = From.Held; }
int fire(Holder *In) { return In->Held->sides(); }
int main() {
  elsewhere();
  Wanted Local;
  put(&From, &Local);
  move();
  return fire(&To);
}
