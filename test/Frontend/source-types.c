// A call through a pointer reaches only functions of a compatible source type.
// RUN: %clang -fplugin=%pta_plugin -S -emit-llvm %s -o - \
// RUN:   | opt -load-pass-plugin=%pta_plugin -disable-output \
// RUN:     -passes='print<pta-callgraph><rta>' 2>&1 | FileCheck %s

struct file;
struct socket;
enum mode { READ };

static void close_file(struct file *f) {}
static void close_socket(struct socket *s) {}
static void close_any(void *p) {}
static void set_mode(enum mode m) {}

void (*on_file)(struct file *) = close_file;
void (*on_socket)(struct socket *) = close_socket;
void (*on_any)(void *) = close_any;
void (*on_mode)(enum mode) = set_mode;

// CHECK-LABEL: function @main
int main(void) {
  // CHECK-NEXT: -> {@close_any, @close_file}{{$}}
  on_file(0);
  // CHECK-NEXT: -> {@close_any, @close_socket}{{$}}
  on_socket(0);
  // CHECK-NEXT: -> {@close_any, @close_file, @close_socket, @set_mode}{{$}}
  on_any(0);
  // CHECK-NEXT: -> {@close_any, @set_mode}{{$}}
  on_mode(READ);
}
