// A hand-made class system casts both the object and its method table to larger types.
#define NOINLINE __attribute__((noinline))

struct object;
struct object_class {
  int (*size)(struct object *);
};
struct object {
  const struct object_class *cls;
};
struct widget_class {
  struct object_class base;
  int (*draw)(struct object *);
};
struct widget {
  struct object base;
  int (*clicked)(int);
};

NOINLINE int on_click(int x) { return x + 100; }
NOINLINE int widget_size(struct object *o) { return o ? 16 : 0; }
NOINLINE int widget_draw(struct object *o) {
  return ((struct widget *)o)->clicked(1) + 1;
}
NOINLINE int decoy_rta_size(struct object *o) { return o ? 1 : 2; }

static const struct widget_class widget_class = {{widget_size}, widget_draw};
static const struct object_class unused_class = {decoy_rta_size};

void never_called(struct object *o) { o->cls = &unused_class; }

NOINLINE int show(struct object *o) {
  return o->cls->size(o) + ((const struct widget_class *)o->cls)->draw(o);
}

int main(void) {
  struct widget w = {{&widget_class.base}, on_click};
  return show((struct object *)&w) != 118;
}
