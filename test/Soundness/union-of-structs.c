// A field is written through one member of a union and read through another.
// RUN: %{from-ir} | FileCheck %s --implicit-check-not=decoy
// RUN: %{from-plugin} | FileCheck %s --implicit-check-not=decoy
// RUN: %{from-optimised-ir} | FileCheck %s

// CHECK: {{^}}fire wanted indirect

typedef int (*Hook)(void);
int wanted(void) { return 0; }
int decoy(void) { return 1; }

struct Request {
  long Id;
  Hook Done;
};
struct Reply {
  char Text[8];
  Hook Next;
};
struct Message {
  union {
    struct Request In;
    struct Reply Out;
  } As;
  Hook Spare;
};

__attribute__((noinline)) int fire(struct Message *Given) {
  return Given->As.Out.Next();
}

int main(void) {
  struct Message Item;
  Item.As.In.Done = wanted;
  Item.Spare = decoy;
  return fire(&Item);
}
