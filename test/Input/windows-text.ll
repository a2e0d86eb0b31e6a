; Textual IR may have a byte-order mark, CRLF and a name in upper case.
; RUN: printf '\357\273\277' > %t.LL && sed 's/$/\r/' %s >> %t.LL
; RUN: %pta graph --format=tsv %t.LL | FileCheck %s

; CHECK: main leaf direct
define void @leaf() {
  ret void
}

define i32 @main() {
  call void @leaf()
  ret i32 0
}
