/* Input for objdump: data, thread-local storage, vector and floating-point
 * code. */
struct point {
  double x, y;
  struct point *next;
};
enum shape { LINE, CIRCLE };
int printf(const char *, ...);
__thread int calls;
float weights[64];

static long double length(const struct point *p) {
  long double sum = 0;
  for (; p; p = p->next)
    sum += p->x * p->x + p->y * p->y;
  return sum;
}

void scale(float *values, int count, float by) {
  for (int i = 0; i < count; i++)
    values[i] = values[i] * by + weights[i & 63];
}

int main(int argc, char **argv) {
  struct point p = {argc, 2, 0};
  enum shape shape = argc > 1 ? CIRCLE : LINE;
  return printf("%s %d %Lf %d\n", argv[0], shape, length(&p), ++calls) < 0;
}
