; The printer gives the targets of each call through a pointer, and says which
; are open and which are never reached.
; RUN: opt -load-pass-plugin=%pta_plugin -passes='print<pta-callgraph>' \
; RUN:     -disable-output %s 2>&1 | FileCheck %s

@ops = internal constant { ptr, ptr } { ptr @start, ptr @"stop now" }
declare ptr @unseen()

define internal void @start() {
  ret void
}
define internal void @"stop now"() {
  ret void
}

; CHECK-LABEL: function @main
define i32 @main() {
  %slot = getelementptr { ptr, ptr }, ptr @ops, i32 0, i32 1
  %callee = load ptr, ptr %slot
  ; CHECK-NEXT: call %callee -> {@"stop now"}{{$}}
  call void %callee()
  %1 = call ptr @unseen()
  ; CHECK-NEXT: call %1 -> {<external>} unseen-pointer
  call void %1()
  ret i32 0
}

; CHECK-LABEL: function @unused
define internal void @unused(ptr %callee) {
  ; CHECK-NEXT: call %callee -> unreachable
  call void %callee()
  ret void
}
