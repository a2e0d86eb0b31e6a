; out= writes what `pta graph` writes, in the format of the file's extension.
; RUN: opt -load-pass-plugin=%pta_plugin -disable-output %s \
; RUN:   -passes='cg-vta<out=%t.tsv;out=%t.JSON>'
; RUN: %pta graph --tier=vta --format=tsv %s | diff - %t.tsv
; RUN: %pta graph --tier=vta --format=json %s | diff - %t.JSON
; RUN: FileCheck %s < %t.tsv

; CHECK: main target indirect vta

@slot = internal global ptr @target

define internal void @target() {
  ret void
}

define i32 @main() {
  %callee = load ptr, ptr @slot
  call void %callee()
  ret i32 0
}
