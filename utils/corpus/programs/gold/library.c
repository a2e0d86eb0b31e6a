/* Input for the linker, built for both x86-64 and i386. */
__thread int total;
int common[16];
const char *name = "library";

int twice(int n) {
  total += n;
  return 2 * n + common[n & 15];
}
int twice_again(int n) {
  total += n;
  return 2 * n + common[n & 15];
}
