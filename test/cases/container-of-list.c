// An intrusive list link is turned back into its owner with a negative offset.
#include <stddef.h>
#define NOINLINE __attribute__((noinline))
#define OWNER(p, type, member) ((type *)((char *)(p) - offsetof(type, member)))

struct link {
  struct link *next;
};
struct timer {
  int (*fire)(struct timer *);
  int ticks;
  struct link link;
};

NOINLINE int fire_once(struct timer *t) { return t->ticks; }
NOINLINE int fire_twice(struct timer *t) { return 2 * t->ticks; }
NOINLINE int decoy_andersen_unlisted(struct timer *t) { return -t->ticks; }

struct link *head;
struct timer *volatile parked;

NOINLINE void enqueue(struct link *l) {
  l->next = head;
  head = l;
}

NOINLINE int expire(void) {
  int sum = 0;
  for (struct link *l = head; l; l = l->next) {
    struct timer *t = OWNER(l, struct timer, link);
    sum += t->fire(t);
  }
  return sum;
}

int main(void) {
  static struct timer a = {fire_once, 3, {0}}, b = {fire_twice, 4, {0}};
  static struct timer idle = {decoy_andersen_unlisted, 5, {0}};
  parked = &idle;
  enqueue(&a.link);
  enqueue(&b.link);
  return expire() != 11;
}
