; -o takes its format from the extension, follows a symbolic link, and leaves the
; old file alone if the analysis fails.
; RUN: rm -rf %t && mkdir %t && cd %t && touch real && ln -s real link.TSV
; RUN: %pta graph -o link.TSV %s && test -L link.TSV
; RUN: not %pta graph -o link.TSV absent.ll
; RUN: FileCheck %s --match-full-lines < real

; CHECK:      caller callee kind provenance location
; CHECK-NEXT: <root> main root main -
define i32 @main() {
  ret i32 0
}
