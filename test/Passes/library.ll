; With `library`, unknown callers call the exported functions.
; RUN: opt -load-pass-plugin=%pta_plugin -disable-output %s 2>&1 \
; RUN:   -passes='print<pta-callgraph>,print<pta-callgraph><vta;library>' \
; RUN:   | FileCheck %s

; CHECK: call %callback -> unreachable
; CHECK: call %callback -> {{{.*}}<external>} unseen-pointer

define void @exported(ptr %callback) {
  call void %callback()
  ret void
}

define i32 @main() {
  ret i32 0
}
