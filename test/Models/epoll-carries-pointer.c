// The data of an epoll event comes back from epoll_wait.
// RUN: %clang -S -emit-llvm %s -o %t.ll
// RUN: %pta graph %t.ll | FileCheck %s

#include <sys/epoll.h>

struct watcher {
  void (*ready)(void);
};
void on_ready(void) {}

// CHECK-LABEL: {{^}}main
// CHECK-NEXT:    indirect call
// CHECK-NEXT:      -> on_ready
// CHECK-EMPTY:
int main(void) {
  struct watcher input = {on_ready};
  struct epoll_event wanted = {EPOLLIN, {&input}}, events[4];
  int poller = epoll_create1(0);
  epoll_ctl(poller, EPOLL_CTL_ADD, 0, &wanted);
  for (int i = epoll_wait(poller, events, 4, 0); i-- > 0;)
    ((struct watcher *)events[i].data.ptr)->ready();
}
