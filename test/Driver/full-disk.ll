; Output that cannot be written is an error, not a crash or a success.
; RUN: sh -c '"$@" 2>&1 >/dev/full; echo "status $?"' sh %pta graph %s | FileCheck %s

; CHECK:      pta: error: cannot write the standard output: No space left on device
; CHECK-NEXT: status 2
define i32 @main() {
  ret i32 0
}
