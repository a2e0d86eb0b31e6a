// Class hierarchy analysis gives the call in `measure` three targets, and the
// type of `Report` fits two functions. Only some of them can get there.
#include <cstdio>

struct Shape {
  virtual double area() const = 0;
};
struct Circle : Shape {
  double area() const override { return 3.14; }
};
struct Square : Shape {
  double area() const override { return 4; }
};
struct Triangle : Shape {
  double area() const override { return 0.5; }
};

void print(double Area) { std::printf("%g\n", Area); }
void discard(double) {}

void measure(const Shape &Item, void (*Report)(double)) { Report(Item.area()); }

const Shape *SpareShape;
void (*SpareReport)(double);

int main() {
  SpareShape = new Triangle;
  SpareReport = discard;
  measure(Circle(), print);
  measure(Square(), print);
}
