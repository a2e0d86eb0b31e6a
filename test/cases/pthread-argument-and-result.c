// One callback enters a thread through its argument and another comes back through pthread_join.
// FLAGS: -pthread
#include <pthread.h>
#define NOINLINE __attribute__((noinline))

struct message {
  int value;
  int (*handle)(int);
};

NOINLINE int request_handler(int x) { return x + 1; }
NOINLINE int reply_handler(int x) { return x * 2; }
NOINLINE int decoy_andersen_unsent(int x) { return x - 1; }

struct message reply = {0, reply_handler}, unsent = {0, decoy_andersen_unsent};
struct message *volatile parked;

NOINLINE void *worker(void *argument) {
  struct message *m = argument;
  reply.value = m->handle(m->value);
  return &reply;
}

void *(*volatile entry)(void *) = worker;

int main(void) {
  struct message request = {4, request_handler};
  pthread_t thread;
  void *result;
  parked = &unsent;
  if (pthread_create(&thread, 0, entry, &request) ||
      pthread_join(thread, &result))
    return 1;
  struct message *m = result;
  return m->handle(m->value) != 10;
}
