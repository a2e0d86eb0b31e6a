; The function that a statepoint wraps is reachable.
; RUN: %pta graph --format=tsv %s | FileCheck %s

; CHECK: {{^}}<external> wanted callback

define void @wanted() {
  ret void
}

declare token @llvm.experimental.gc.statepoint.p0(i64, i32, ptr, i32, i32, ...)

define i32 @main() gc "statepoint-example" {
  %token = call token (i64, i32, ptr, i32, i32, ...)
      @llvm.experimental.gc.statepoint.p0(i64 0, i32 0,
          ptr elementtype(void ()) @wanted, i32 0, i32 0, i32 0, i32 0)
  ret i32 0
}
