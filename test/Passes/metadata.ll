; cg-T names each target with its provenance, and replaces an earlier answer.
; RUN: opt -load-pass-plugin=%pta_plugin -passes=cg-rta -S %s \
; RUN:   | FileCheck %s --check-prefixes=CHECK,RTA
; RUN: opt -load-pass-plugin=%pta_plugin -passes=cg-rta,cg-andersen -S %s \
; RUN:   | FileCheck %s --check-prefixes=CHECK,ANDERSEN

@used = internal global ptr @first
@other = internal global ptr @second

define internal void @first() {
  ret void
}
define internal void @second() {
  ret void
}

define i32 @main() {
  %callee = load ptr, ptr @used
  ; CHECK: call void %callee(), !pta.targets ![[#SITE:]]
  call void %callee()
  %ignored = load ptr, ptr @other
  call void %ignored()
  ; CHECK: call void @first(){{$}}
  call void @first()
  ret i32 0
}

; RTA: ![[#SITE]] = !{!"indirect", !"{{.*}}", ![[#FIRST:]], ![[#SECOND:]]}
; RTA: ![[#FIRST]] = !{!"first", !"rta{{.*}}"}
; RTA: ![[#SECOND]] = !{!"second", !"rta{{.*}}"}
; ANDERSEN: ![[#SITE]] = !{!"indirect", !"complete", ![[#FIRST:]]}
; ANDERSEN: ![[#FIRST]] = !{!"first", !"andersen{{.*}}"}
