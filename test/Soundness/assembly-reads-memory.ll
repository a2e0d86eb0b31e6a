; Assembly reads through a register, though it declares no use of memory.
; RUN: %pta graph --format=tsv %s | FileCheck %s

; CHECK: {{^}}main wanted indirect

@hook = global ptr @wanted

define void @wanted() {
  ret void
}

define i32 @main() {
  %callee = call ptr asm "movq ($1), $0", "=r,r"(ptr @hook)
  call void %callee()
  ret i32 0
}
