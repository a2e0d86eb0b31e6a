// A function that may be reached under another type matches any call.
// RUN: %clang -w -fplugin=%pta_plugin -S -emit-llvm %s -o - \
// RUN:   | opt -load-pass-plugin=%pta_plugin -disable-output \
// RUN:     -passes='print<pta-callgraph><rta>' 2>&1 | FileCheck %s

#define FUNCTION(name)                                                         \
  struct name;                                                                 \
  typedef void (*name##_t)(struct name *);                                     \
  void name(struct name *p) {}

FUNCTION(by_address)
FUNCTION(by_alias)
FUNCTION(by_constant)
FUNCTION(by_memcpy)
FUNCTION(by_record)
FUNCTION(by_record_copy)
FUNCTION(by_union)
FUNCTION(by_value)
FUNCTION(by_varargs)
FUNCTION(keeps_type)

struct other;
typedef void (*other_t)(struct other *);
struct others {
  other_t call;
};
other_t slot;
struct unrelated;
void (*checked)(struct unrelated *);
keeps_type_t kept = keeps_type;
void take(int count, ...) {}
void renamed(struct other *) __attribute__((alias("by_alias")));
static const other_t folded = (other_t)by_constant;

int main(void) {
  slot = (other_t)by_address;
  slot = renamed;
  slot = folded;

  by_value_t value = by_value;
  slot = (other_t)value;

  by_memcpy_t bytes = by_memcpy;
  __builtin_memcpy(&slot, &bytes, sizeof slot);

  union {
    by_union_t in;
    void *out;
  } both = {by_union};
  slot = both.out;

  struct {
    by_record_t call;
  } record = {by_record};
  slot = ((struct others *)(void *)&record)->call;

  struct {
    by_record_copy_t call;
  } original = {by_record_copy};
  struct others copy;
  __builtin_memcpy(&copy, &original, sizeof copy);

  by_varargs_t argument = by_varargs;
  take(1, argument);
  kept(0);

  // CHECK: -> {{.*}}@keeps_type}
  // CHECK-NEXT: -> {@by_address, @by_alias, @by_constant, @by_memcpy,
  // CHECK-SAME: @by_record, @by_record_copy, @by_union, @by_value, @by_varargs}
  checked(0);

  // The pointer is read from punned memory, which may hold any function.
  // CHECK-NEXT: -> {@by_address, {{.*}}, @keeps_type}
  slot(0);
}
