; Once lowering has begun, a coroutine is resumed through an open site.
; RUN: %pta graph --format=tsv %s | FileCheck %s

; CHECK: {{^}}main <external> indirect

@handle = global ptr null

declare ptr @llvm.coro.subfn.addr(ptr, i8)

define i32 @main() {
  %handle = load ptr, ptr @handle
  %resume = call ptr @llvm.coro.subfn.addr(ptr %handle, i8 0)
  call fastcc void %resume(ptr %handle)
  ret i32 0
}
