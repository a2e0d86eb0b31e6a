/* A JavaScript shell: runs each file named on the command line through a
 * bytecode round trip. */
#include <stdio.h>
#include <stdlib.h>

#include "duktape.h"

static void *heap_alloc(void *count, duk_size_t size) {
  ++*(long *)count;
  return malloc(size);
}

static void *heap_realloc(void *count, void *block, duk_size_t size) {
  ++*(long *)count;
  return realloc(block, size);
}

static void heap_free(void *count, void *block) {
  (void)count;
  free(block);
}

static void fatal(void *count, const char *message) {
  (void)count;
  fprintf(stderr, "fatal: %s\n", message);
  abort();
}

static duk_ret_t print(duk_context *ctx) {
  duk_push_string(ctx, " ");
  duk_insert(ctx, 0);
  duk_join(ctx, duk_get_top(ctx) - 1);
  puts(duk_safe_to_string(ctx, -1));
  return 0;
}

static duk_ret_t read_file(duk_context *ctx) {
  const char *path = duk_require_string(ctx, 0);
  FILE *file = fopen(path, "rb");
  if (!file)
    return duk_generic_error(ctx, "cannot open %s", path);
  fseek(file, 0, SEEK_END);
  long size = ftell(file);
  rewind(file);
  size_t got = fread(duk_push_fixed_buffer(ctx, size), 1, size, file);
  fclose(file);
  if (got != (size_t)size)
    return duk_generic_error(ctx, "cannot read %s", path);
  duk_buffer_to_string(ctx, -1);
  return 1;
}

static const duk_function_list_entry globals[] = {
    {"print", print, DUK_VARARGS}, {"readFile", read_file, 1}, {NULL, NULL, 0}};

static duk_ret_t run_file(duk_context *ctx, void *path) {
  duk_get_global_string(ctx, "readFile");
  duk_push_string(ctx, path);
  duk_call(ctx, 1);
  duk_push_string(ctx, path);
  duk_compile(ctx, 0);
  duk_dump_function(ctx);
  duk_load_function(ctx);
  duk_call(ctx, 0);
  return 1;
}

int main(int argc, char **argv) {
  long allocations = 0;
  int failed = 0;
  duk_context *ctx =
      duk_create_heap(heap_alloc, heap_realloc, heap_free, &allocations, fatal);
  duk_push_global_object(ctx);
  duk_put_function_list(ctx, -1, globals);
  for (int i = 1; i < argc && !failed; i++) {
    failed = duk_safe_call(ctx, run_file, argv[i], 0, 1) != DUK_EXEC_SUCCESS;
    if (failed)
      fprintf(stderr, "%s\n", duk_safe_to_stacktrace(ctx, -1));
    duk_pop(ctx);
  }
  duk_destroy_heap(ctx);
  return failed || allocations == 0;
}
