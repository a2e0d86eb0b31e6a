; Each mistake gets one line and status 2, and leaves no output behind.
; DEFINE: %{pass} =
; DEFINE: %{try} = rm -f %t.bc; sh -c '"$@"; echo "status $?"' - \
; DEFINE:   opt -load-pass-plugin=%pta_plugin -passes='%{pass}' %s -o %t.bc \
; DEFINE:   >> %t.log 2>&1; test ! -e %t.bc
; RUN: rm -f %t.log
; REDEFINE: %{pass} = cg-best
; RUN: %{try}
; REDEFINE: %{pass} = cg-vta<fast>
; RUN: %{try}
; REDEFINE: %{pass} = cg-vta<out=>
; RUN: %{try}
; REDEFINE: %{pass} = cg-vta<models=%t.absent>
; RUN: %{try}
; REDEFINE: %{pass} = cg-vta<out=%t.absent/graph.json>
; RUN: %{try}
; REDEFINE: %{pass} = cg-1-call<budget=lots>
; RUN: %{try}
; RUN: FileCheck %s < %t.log

; CHECK:      pta: error: cg-best: unknown tier 'best'
; CHECK-NEXT: status 2
; CHECK-NEXT: pta: error: cg-vta<fast>: unknown parameter 'fast'
; CHECK-NEXT: status 2
; CHECK-NEXT: pta: error: cg-vta<out=>: 'out' needs a file
; CHECK-NEXT: status 2
; CHECK-NEXT: pta: error: {{.*}}.absent: No such file or directory
; CHECK-NEXT: status 2
; CHECK-NEXT: pta: error: {{.*}}graph.json
; CHECK-NEXT: status 2
; CHECK-NEXT: pta: error: cg-1-call<budget=lots>: bad budget: 'lots' is not
; CHECK-NEXT: status 2

define i32 @main() {
  ret i32 0
}
