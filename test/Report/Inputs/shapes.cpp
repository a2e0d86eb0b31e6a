struct Shape {
  virtual int area() = 0;
};
struct Square : Shape {
  int area() override { return 4; }
};

int (*find_filter())(int);

int main() {
  Shape *shape = new Square;
  int area = shape->area();
  return find_filter()(area);
}
